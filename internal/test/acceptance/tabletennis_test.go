package acceptance

import (
	"slices"
	"strings"
	"testing"
	"unicode"

	"github.com/umpire/umpire/internal/result"
	"github.com/umpire/umpire/internal/test/testenv"
)

func tableTennis(command []string, seed, cases int, flags ...string) check {
	return check{command: command, seed: seed, cases: cases, flags: flags}
}

func tableTennisProgram(folder string) string {
	return testenv.Path("testdata", "submissions", "table-tennis", folder)
}

// tableTennisSample returns the handout's input and output.
func tableTennisSample(t testing.TB) (in, out string) {
	t.Helper()
	path := glob(t, testenv.Path("spec", "table-tennis", "samples"), "*.in")[0]
	return readFile(t, path), readFile(t, strings.TrimSuffix(path, ".in")+".out")
}

// editedC builds the correct C program with one piece replaced.
func editedC(t testing.TB, old, replacement string) []string {
	t.Helper()
	return compileC(t, replaceOnce(t, readFile(t, tableTennisProgram("correct/c/main.c")), old, replacement))
}

func wantSample(t *testing.T, command []string) {
	t.Helper()
	in, want := tableTennisSample(t)
	if got := output(t, in, command...); strings.ReplaceAll(got, "\r\n", "\n") != want {
		t.Fatalf("the program does not print the sample, but:\n%s", got)
	}
}

func TestCorrectProgramsPass(t *testing.T) {
	testenv.Slow(t)
	java := func(t testing.TB, dir string) []string { return buildJava(t, dir, "Prog1") }
	for _, p := range []struct {
		name, dir         string
		build             func(testing.TB, string) []string
		cases, sweepCases int
		// notes allows differences where the handout is silent.
		notes bool
	}{
		{"solution", testenv.Path("spec", "table-tennis", "solution"), java, 0, 100, false},
		{"java", tableTennisProgram("correct/java"), java, 19, 100, true},
		{"python", tableTennisProgram("correct/python"), buildPython, 30, defaultCases, false},
		{"c", tableTennisProgram("correct/c"), buildC, 100, defaultCases, false},
		{"go", tableTennisProgram("correct/go"), buildGo, 50, defaultCases, false},
	} {
		if testenv.Sweep() {
			p.cases = p.sweepCases
		} else if p.cases == 0 {
			continue // each case starts a JVM
		}
		t.Run(p.name, func(t *testing.T) {
			t.Parallel()
			command := p.build(t, p.dir)
			wantSample(t, command)
			for _, seed := range seeds() {
				r := tableTennis(command, seed, p.cases, "--timeout", "1m").run(t).wantVerdict(t, result.Pass)
				// A rule that gives a note stops at it.
				if r.Score != 20 || r.MaxScore != 20 || (r.Cases != p.cases && !p.notes) {
					t.Errorf("seed %d: %v of %v points in %d cases, want 20 of 20 in %d",
						seed, r.Score, r.MaxScore, r.Cases, p.cases)
				}
				for _, rule := range r.Rules {
					if rule.Status != result.Pass && (rule.Status != result.Note || !p.notes) {
						t.Errorf("seed %d: rule %s is %s: %+v", seed, rule.ID, rule.Status, rule.Failure)
					}
				}
			}
		})
	}
}

// wantCaught checks a wrong program on each seed, and returns the proofs. One rule
// is run, on the cases that it has in a full check, which must therefore fail too.
func wantCaught(t *testing.T, rule string, wrong, correct []string) []result.Failure {
	t.Helper()
	wantSample(t, wrong)
	var proofs []result.Failure
	for _, seed := range seeds() {
		r := tableTennis(wrong, seed, defaultCases, "--rule", rule).run(t).wantVerdict(t, result.Fail)
		failed := rulesWith(t, r, result.Fail)[0]
		if failed.Points >= failed.MaxPoints {
			t.Errorf("seed %d: rule %s costs nothing", seed, failed.ID)
		}
		input := failed.Failure.Input
		if start(t, input, wrong...).wait(t).stdout.String() == output(t, input, correct...) {
			t.Errorf("seed %d: rule %s blames the program for a right answer to:\n%s", seed, failed.ID, input)
		}
		proofs = append(proofs, *failed.Failure)
	}
	return proofs
}

func wantNoOtherLoss(t *testing.T, rule string, wrong []string) {
	t.Helper()
	cases := 60
	if testenv.Sweep() {
		cases = 300
	}
	for _, other := range tableTennis(wrong, 1, cases).run(t).result(t).Rules {
		if other.ID != rule && other.Points < other.MaxPoints {
			t.Errorf("the mistake costs rule %s as well: %+v", other.ID, other.Failure)
		}
	}
}

func TestWrongProgramsFail(t *testing.T) {
	correct := buildC(t, tableTennisProgram("correct/c"))
	for rule, mistakes := range otherMistakes {
		for i, m := range sample(mistakes, 2) {
			t.Run(m.name, func(t *testing.T) {
				t.Parallel()
				wrong := editedC(t, m.old, m.replacement)
				wantCaught(t, rule, wrong, correct)
				if i == 0 || testenv.Sweep() {
					wantNoOtherLoss(t, rule, wrong)
				}
			})
		}
	}
}

func TestWrongBandEdgesShrinkToFourLines(t *testing.T) {
	correct := buildC(t, tableTennisProgram("correct/c"))
	wantFourLines := func(t *testing.T, wrong []string) {
		for _, proof := range wantCaught(t, "bands", wrong, correct) {
			if lines := strings.Count(proof.Input, "\n"); lines != 4 || proof.ShrinkRuns > 150 {
				t.Errorf("%d lines after %d runs, want 4 in at most 150:\n%s", lines, proof.ShrinkRuns, proof.Input)
			}
		}
	}
	for _, m := range sample(bandEdgeMistakes, 2) {
		t.Run(m.name, func(t *testing.T) {
			t.Parallel()
			wantFourLines(t, editedC(t, m.old, m.replacement))
		})
	}
	t.Run("the demonstration's program", func(t *testing.T) {
		t.Parallel()
		wantFourLines(t, buildGo(t, tableTennisProgram("wrong/go-band-edge")))
	})
}

func wantScore(t *testing.T, command []string, least, most float64) {
	t.Helper()
	for _, seed := range seeds() {
		p := tableTennis(command, seed, 60).run(t)
		if score := p.wantVerdict(t, result.Fail).Score; score < least || score > most {
			t.Errorf("%v points, want %v to %v\n%s", score, least, most, p)
		}
	}
}

func TestTypoInOneHeadingKeepsMostPoints(t *testing.T) {
	for _, typo := range []mistake{
		{"first list", "Current List", "Currrent List"},
		{"list caption", "their ratings", "their ratigns"},
		{"results", "Player's Matches", "Players Matches"},
		{"second list", "Updated List", "Update list:"},
		{"closing line", "Program 1", "Program 1."},
	} {
		t.Run(typo.name, func(t *testing.T) {
			t.Parallel()
			wantScore(t, editedC(t, typo.old, typo.replacement), 16, 19.5)
		})
	}
}

func TestIgnoringTheInputEarnsNextToNothing(t *testing.T) {
	_, sample := tableTennisSample(t)
	for name, text := range map[string]string{"silence": "", "the sample's output": sample} {
		t.Run(name, func(t *testing.T) {
			wantScore(t, []string{testenv.Need(t, "printf"), "%s", text}, 0, 2)
		})
	}
}

func TestInvisibleDifferencesShowInTheReport(t *testing.T) {
	const heading = "Current List"
	for name, extra := range map[string]string{
		"trailing space":   " ",
		"trailing tab":     `\t`,
		"no-break space":   "\u00a0",
		"zero-width space": "\u200b",
		"escape sequence":  `\033[0m`,
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			args := slices.Concat([]string{"check", tableTennisFor(t), "--cases", "20", "--"},
				editedC(t, heading, heading+extra))
			report := umpire(t, args...).wantExit(t, 1).stdout.String()
			if strings.ContainsFunc(report, func(r rune) bool { return r != '\n' && !unicode.IsPrint(r) }) {
				t.Errorf("the report holds an invisible character: %q", report)
			}
			want, got := shownAs(t, report, "want"), shownAs(t, report, "got")
			if want == got || !strings.Contains(want, heading) || !strings.Contains(got, heading) {
				t.Errorf("the report shows %s against %s:\n%s", want, got, report)
			}
		})
	}
}

// shownAs returns what a reader sees on the first line with this label.
func shownAs(t *testing.T, report, label string) string {
	t.Helper()
	for line := range strings.Lines(report) {
		if rest, ok := strings.CutPrefix(strings.TrimSpace(line), label); ok {
			return strings.TrimLeft(rest, ": ")
		}
	}
	t.Fatalf("no line begins with %q:\n%s", label, report)
	return ""
}

func TestMissingCommandIsNotAFailure(t *testing.T) {
	const missing = "no-such-program"
	p := umpire(t, "check", "table-tennis", "--", missing).wantExit(t, 2)
	if !strings.Contains(p.stdout.String()+p.stderr.String(), missing) {
		t.Errorf("the command is not named\n%s", p)
	}
}
