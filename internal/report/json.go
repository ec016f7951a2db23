package report

import (
	"encoding/json"
	"fmt"
	"strings"
	"unicode"
	"unicode/utf16"

	"github.com/umpire/umpire/internal/result"
)

func jsonReport(r *result.Result) (string, error) {
	// Scripts loop over the lists, so an empty one must not be null.
	listed := *r
	listed.Rules = append([]result.Rule{}, r.Rules...)
	listed.Deductions = append([]result.Deduction{}, r.Deductions...)
	for i, rule := range listed.Rules {
		if rule.Failure != nil {
			listed.Rules[i].Failure = new(withoutEdits(*rule.Failure))
		}
	}

	var out strings.Builder
	encoder := json.NewEncoder(&out)
	encoder.SetIndent("", "  ")
	if err := encoder.Encode(listed); err != nil {
		return "", err
	}
	return disarm(escapeUnprintable(out.String()), `\u005b`), nil
}

// escapeUnprintable escapes what JSON allows in a string but a terminal would hide or obey.
func escapeUnprintable(document string) string {
	var out strings.Builder
	for _, r := range document {
		if r == '\n' || unicode.IsPrint(r) {
			out.WriteRune(r)
			continue
		}
		for _, unit := range utf16.AppendRune(nil, r) {
			fmt.Fprintf(&out, `\u%04x`, unit)
		}
	}
	return out.String()
}
