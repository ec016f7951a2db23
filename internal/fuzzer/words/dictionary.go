package words

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/umpire/umpire/internal/text"
)

// MaxDictionary bounds the size of a dictionary.
const MaxDictionary = 1 << 20

var (
	entry  = text.Pattern(`^(?:[\w.-]*(?:@\d+)?\s*=\s*)?"(.*)"$`)
	escape = text.Pattern(`\\(?:x[[:xdigit:]]{2}|.?)`)
)

// Dictionary reads one in the format of AFL++ and libFuzzer. Errors call it by its name.
func Dictionary(name string, data []byte) (w Words, _ error) {
	if len(data) > MaxDictionary {
		return w, fmt.Errorf("%s is larger than 1 MiB; keep only the format's keywords in a dictionary", name)
	}
	content, _ := text.Decode(data)
	for i, line := range text.Lines(text.NormalizeNewlines(content)) {
		if line = strings.TrimSpace(line); line == "" || line[0] == '#' {
			continue
		}
		complain := func(cure string) (Words, error) { return Words{}, fmt.Errorf("%s:%d: %s", name, i+1, cure) }
		found := entry().FindStringSubmatch(line)
		if found == nil {
			return complain(`write each word between double quotes, like "END" or name="END"`)
		}
		known := true
		word := escape().ReplaceAllStringFunc(found[1], func(s string) string {
			b, _, _, err := strconv.UnquoteChar(s, '"')
			known = known && err == nil
			return string([]byte{byte(b)})
		})
		if !known {
			return complain(`unknown escape; write \\ for a backslash, \" for a quote and \xFF for a byte`)
		}
		if n, err := strconv.ParseInt(word, 10, 64); err == nil {
			w.Numbers = append(w.Numbers, n)
		}
		if word != "" {
			w.Texts = append(w.Texts, word)
		}
	}
	return Join(w), nil
}
