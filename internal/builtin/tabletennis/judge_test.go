package tabletennis_test

import (
	"bytes"
	"context"
	"regexp"
	"strings"
	"testing"

	"github.com/umpire/umpire/conformance"
	"github.com/umpire/umpire/internal/assignment"
	"github.com/umpire/umpire/internal/builtin/tabletennis"
	"github.com/umpire/umpire/internal/choice"
	"github.com/umpire/umpire/internal/test/testenv"
)

// graded mirrors the graded rules of assignment.toml.
var graded = []struct {
	id, generate, judge string
	weight              int
}{
	{"wording", "wording", "wording", 10}, {"bands", "bands", "bands", 24},
	{"pre-tournament", "rematches", "pre-tournament", 8}, {"final-list", "totals", "final-list", 6},
	{"names", "names", "names", 10}, {"first-last", "full-field", "first-last", 5},
	{"numbering", "numbering", "numbering", 3}, {"empty", "empty", "empty", 8},
	{"large", "large", "large", 2}, {"range", "range-ends", "range", 6},
	{"spaces", "spaces", "layout", 3}, {"whole", "whole", "whole", 8},
}

func newKit(t testing.TB) *assignment.Kit {
	t.Helper()
	k, err := tabletennis.New(nil)
	if err != nil {
		t.Fatal(err)
	}
	return k
}

func rightAnswer(t testing.TB, k *assignment.Kit, input []byte) string {
	t.Helper()
	var out strings.Builder
	if err := k.Reference(bytes.NewReader(input), &out, 0); err != nil {
		t.Fatalf("%v in\n%s", err, input)
	}
	return out.String()
}

// An edit turns the right output into that of a program with one habit.
type edit func(string) string

func replace(pairs ...string) edit { return strings.NewReplacer(pairs...).Replace }

func rewrite(pattern, with string) edit {
	re := regexp.MustCompile(pattern)
	return func(output string) string { return re.ReplaceAllString(output, with) }
}

// wantLost runs the rules that have points, and wants just the given one to fail.
func wantLost(t *testing.T, habit edit, want string) {
	t.Helper()
	k, cases := newKit(t), 2
	if testenv.Sweep() {
		cases = 12
	}
	for _, rule := range graded[:len(graded)-1] {
		failed := false
		for index := 0; index < cases*rule.weight/2 && !failed; index++ {
			input, _ := choice.Draw(1, rule.id, index, k.Generators[rule.generate])
			got := conformance.Outcome{Stdout: []byte(habit(rightAnswer(t, k, input)))}
			m, err := k.Judges[rule.judge].Judge(t.Context(), input, got)
			if err != nil {
				t.Fatal(err)
			}
			failed = m != nil
			if failed && rule.id != want {
				t.Errorf("rule %s fails too: %+v for\n%.300s", rule.id, *m, input)
			}
		}
		if !failed && rule.id == want {
			t.Errorf("rule %s passes", rule.id)
		}
	}
}

func TestAcceptedFormsCostNothing(t *testing.T) {
	wantLost(t, replace("\n", "\r\n"), "")
	wantLost(t, func(output string) string { return strings.TrimSuffix(output, "\n") }, "")
}

func TestSlipsOfWordingCostTheWordingPointsAlone(t *testing.T) {
	for name, habit := range map[string]edit{
		"lists on one line":            rewrite(`(: \d+)\n`, "$1 "),
		"no line end after a heading":  replace("List\n", "List", "are:\n", "are:", "Tournament\n", "Tournament"),
		"no line end after a sentence": replace(".\n", "."),
		"other separator":              replace(" --- ", " ---> "),
		"no separator":                 replace(" --- ", " "),
		"tight separator":              replace(" --- ", "---"),
		"number sign":                  replace("Player Number ", "Player #"),
		"trailing spaces":              replace("\n", " \n"),
		"blank lines":                  replace("\n", "\n\n"),
		"a prompt":                     replace("Current List", "Enter the number of players: Current List"),
		"a prompt on each turn":        replace("Player Number", "Enter a name (FINISHED! to stop): Player Number"),
		"a banner":                     replace("Current List", "Program 1, version 2\nCurrent List"),
		"no closing line":              replace("Normal Termination of Program 1\n", ""),
		"closing line twice":           rewrite(`Normal.*\n`, "$0$0"),
		"no headings":                  rewrite(`(?m)^(Current|Updated) List\n`, ""),
		"no caption":                   rewrite(`The Table.*\n`, ""),
		"all in capitals":              strings.ToUpper,
		"no space in an entry":         replace(": ", ":"),
		"space before a colon":         replace(": ", " : "),
		"entry back to front":          rewrite(`(?m)^(\S+): (\d+)$`, "$2 $1"),
		"no full stops":                replace(".\n", "\n"),
		"no space before names":        replace("for ", "for"),
		"no space after number":        replace(" for ", "for "),
		"signed loss":                  replace("downward by ", "downward by -"),
		"signed opponent":              replace("lost to a player of rating ", "lost to a player of rating -"),
		"lost called beaten":           replace("lost to", "beaten"),
		"misspelt words": replace("Adjusting", "Ajusting", "necessary", "needed", "differential",
			"diferential"),
		"zero as an adjustment": rewrite(`No adjustment necessary for (\S+) .*`,
			"Adjusting ratings by 0 for $1."),
		"silent about zero":      rewrite(`No adjustment.*\n`, ""),
		"unknown on two lines":   rewrite(`(\S+) is not in list`, "$1\n$0"),
		"unknown reworded":       replace("is not in list! No results processed.", "was not found."),
		"unknown in two parts":   replace("list! No", "list!\nNo"),
		"sentence on two lines":  replace("; he/she", ";\nhe/she"),
		"no line end after name": rewrite(`(?m)^(Player Number \d+ --- \S+)\n(Adjusting|No adj)`, "$1 $2"),
	} {
		t.Run(name, func(t *testing.T) { wantLost(t, habit, "wording") })
	}
}

func TestWrongFactsCostTheirOwnRuleAlone(t *testing.T) {
	wantLost(t, replace("Player Number 1 ", "Player Number 0 "), "numbering")
	wantLost(t, rewrite(`of rating \d+`, "of rating 7"), "numbering")
}

func TestExplanations(t *testing.T) {
	const input = "2\n1500 ANN\n1600 TOM\nANN 1487 -1538 0\nBOB 1500 0\nFINISHED!\n"
	const opensFile = "the program still opens the file P1.in"
	says := func(text string) edit { return func(string) string { return text } }
	k := newKit(t)
	for _, c := range []struct {
		judge        string
		habit        edit
		stderr, want string
	}{
		{"bands", replace("by 7", "by 8"), "", "difference 13, the higher rated player won: 7 points, not 8"},
		{"bands", replace("by 6", "by 13"), "", "difference 38, the higher rated player won: 6 points, not 13"},
		{
			"final-list", replace("ANN: 1501", "ANN: 1494"), "",
			"ANN began at 1500 and the program's own changes add up to +1: 1501, not 1494",
		},
		{"names", rewrite(`Player Number 2.*\n`, ""), "", "the line of results for BOB gets no answer"},
		{"numbering", replace("Number 2", "Number 1"), "", "BOB is player number 2, not 1"},
		{"wording", replace("---", "--->"), "", "the separator after the player's number is ---"},
		{"wording", says(""), "", "the program printed nothing"},
		{"bands", says(""), "java.io.FileNotFoundException: P1.in (No such file or directory)", opensFile},
		{"wording", says("Cannot open p1.in\n"), "", opensFile},
		{"bands", replace("Current", "Reading P1.in\nCurrent", "by 7", "by 8"), "", "difference 13"},
	} {
		got := conformance.Outcome{Stdout: []byte(c.habit(rightAnswer(t, k, []byte(input)))), Stderr: []byte(c.stderr)}
		m, err := k.Judges[c.judge].Judge(t.Context(), []byte(input), got)
		if err != nil || m == nil || !strings.HasPrefix(m.Explanation, c.want) {
			t.Errorf("%s: got %+v, %v; want %q", c.judge, m, err, c.want)
		}
	}
}

func TestInvalidInputIsNotJudged(t *testing.T) {
	for _, rule := range graded {
		if m, err := newKit(t).Judges[rule.judge].Judge(t.Context(), []byte("1\n"), conformance.Outcome{}); m != nil ||
			err == nil {
			t.Errorf("%s: got %+v, %v; want only an error", rule.id, m, err)
		}
	}
}

func TestSeparatorSetting(t *testing.T) {
	k, err := tabletennis.New(map[string]string{"separator": "--->"})
	if err != nil {
		t.Fatal(err)
	}
	input := []byte("1\n1500 ANN\nANN 0\nFINISHED!\n")
	output := strings.Replace(rightAnswer(t, newKit(t), input), "---", "--->", 1)
	if m, err := k.Judges["wording"].Judge(t.Context(), input, conformance.Outcome{Stdout: []byte(output)}); m != nil ||
		err != nil {
		t.Errorf("the chosen separator is refused: %+v, %v", m, err)
	}
	for _, bad := range []map[string]string{{"separator": ""}, {"separator": "-\n"}, {"divider": "-"}} {
		if _, err := tabletennis.New(bad); err == nil {
			t.Errorf("%q is accepted", bad)
		}
	}
}

// BenchmarkCase generates a case and judges it, in the rules' own proportions.
func BenchmarkCase(b *testing.B) {
	k := newKit(b)
	for _, program := range []struct {
		name  string
		habit edit
	}{{"right", replace()}, {"typo", replace("Current", "Currrent")}} {
		var steps []func()
		for _, rule := range graded {
			for index := range 10 * rule.weight {
				input, _ := choice.Draw(1, rule.id, index, k.Generators[rule.generate])
				got := conformance.Outcome{Stdout: []byte(program.habit(rightAnswer(b, k, input)))}
				steps = append(steps, func() {
					input, _ := choice.Draw(1, rule.id, index, k.Generators[rule.generate])
					if _, err := k.Judges[rule.judge].Judge(context.Background(), input, got); err != nil {
						b.Fatal(err)
					}
				})
			}
		}
		b.Run(program.name, func(b *testing.B) {
			for b.Loop() {
				for _, step := range steps {
					step()
				}
			}
			b.ReportMetric(float64(b.Elapsed().Microseconds())/float64(b.N*len(steps)), "µs/case")
		})
	}
}
