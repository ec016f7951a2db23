package tournament_test

import (
	"bytes"
	"errors"
	"maps"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/umpire/umpire/gen"
	"github.com/umpire/umpire/gen/tournament"
	"github.com/umpire/umpire/ref/tabletennis"
)

func TestInvalidHasOneLabelledDefectAndCoversEveryRefusal(t *testing.T) {
	seen := map[tabletennis.Cause]bool{}
	for seed := range uint64(1000) {
		input, label := tournament.Invalid(gen.Seeded(seed))
		seen[label] = true
		_, err := tabletennis.Parse(bytes.NewReader(input))
		refusal, ok := errors.AsType[*tabletennis.ParseError](err)
		if !ok || refusal.Cause != label {
			t.Fatalf("got %v, want %q for\n%s", err, label, input)
		}
		if _, err := tabletennis.Parse(strings.NewReader(mend(string(input), refusal))); err != nil {
			t.Fatalf("after mending %q, a second defect: %v in\n%s", refusal, err, input)
		}
	}
	want := []tabletennis.Cause{
		tabletennis.MissingCount, tabletennis.WrongCount, tabletennis.BadRating,
		tabletennis.MissingName, tabletennis.NameWithSpace, tabletennis.RepeatedName,
		tabletennis.MissingZero, tabletennis.EarlyZero, tabletennis.MissingFinished,
	}
	slices.Sort(want)
	if got := slices.Sorted(maps.Keys(seen)); !slices.Equal(got, want) {
		t.Errorf("got the labels %q, want %q", got, want)
	}
}

// mend repairs the one place that the refusal names.
func mend(input string, refusal *tabletennis.ParseError) string {
	if input == "" {
		return "0\nFINISHED!\n"
	}
	lines := strings.Split(strings.TrimSuffix(input, "\n"), "\n")
	count, _ := strconv.Atoi(lines[0])
	switch at := refusal.Line - 1; {
	case refusal.Cause == tabletennis.MissingFinished && !strings.HasSuffix(lines[at], " 0") && at > count:
		lines[at] = "FINISHED!"
	case refusal.Cause == tabletennis.MissingFinished:
		lines = append(lines, "FINISHED!")
	case refusal.Cause == tabletennis.MissingCount && len(lines) > 1 && isNumber(lines[1]):
		lines = lines[1:]
	case refusal.Cause == tabletennis.MissingCount:
		lines = slices.Insert(lines, 0, countOf(lines))
	case refusal.Cause == tabletennis.WrongCount:
		lines[0] = countOf(lines[1:])
	case at <= count:
		lines[at] = "1500 MENDED"
	default:
		lines[at] = "MENDED 0"
	}
	return strings.Join(lines, "\n")
}

// countOf counts the players at the start of lines.
func countOf(lines []string) string {
	return strconv.Itoa(slices.IndexFunc(lines, func(line string) bool { return !isNumber(strings.Fields(line)[0]) }))
}

func isNumber(text string) bool {
	_, err := strconv.Atoi(text)
	return err == nil
}
