package landunter

import (
	"bytes"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"testing"

	"github.com/umpire/umpire/conformance"
	"github.com/umpire/umpire/internal/choice"
	"github.com/umpire/umpire/internal/test/testenv"
	ref "github.com/umpire/umpire/ref/landunter"
)

// objections returns the findings of all the rules that a command gets.
func objections(t *testing.T, input []byte, got conformance.Outcome) (failures, notes []string) {
	t.Helper()
	v, err := newReview(input, got, true)
	if err != nil {
		t.Fatal(err)
	}
	v.checkFormat()
	for _, f := range v.findings {
		if told := fmt.Sprintf("%+v", f.Mismatch); f.Note {
			notes = append(notes, told)
		} else {
			failures = append(failures, told)
		}
	}
	return failures, notes
}

// falsify changes every stride-th line in each of three ways, and demands that a rule of the game objects.
func falsify(t *testing.T, input []byte, got conformance.Outcome, stride int) (tried int) {
	t.Helper()
	for way, c := range map[string]struct {
		pattern string
		change  func(int) int
	}{
		"a level that was never dealt": {`tide level (\d+)`, func(int) int { return 13 }},
		"rising preservers":            {`, (\d+) life preservers\n`, func(n int) int { return n + 2 }},
		"a total raised by 20":         {`has (-?\d+) points`, func(n int) int { return n + 20 }},
	} {
		for i, at := range regexp.MustCompile(c.pattern).FindAllSubmatchIndex(got.Stdout, -1) {
			if i%stride != 0 {
				continue
			}
			n, _ := strconv.Atoi(string(got.Stdout[at[2]:at[3]]))
			forged := got
			forged.Stdout = slices.Concat(got.Stdout[:at[2]], []byte(strconv.Itoa(c.change(n))), got.Stdout[at[3]:])
			v, err := newReview(input, forged, false)
			tried++
			if err != nil || !slices.ContainsFunc(v.findings, func(f *finding) bool { return !f.Note }) {
				t.Errorf("%s in line %d is accepted (%v)", way, bytes.Count(got.Stdout[:at[2]], []byte("\n"))+1, err)
			}
		}
	}
	return tried
}

func referenceGame(t *testing.T, index int) ([]byte, conformance.Outcome) {
	t.Helper()
	input, _ := choice.Draw(1, "", index, generators()[[]string{"game", "game", "game", "bad-positions"}[index%4]])
	var out bytes.Buffer
	if err := ref.Play(bytes.NewReader(input), &out, uint64(index)); err != nil {
		t.Fatalf("%v on\n%s", err, input)
	}
	return input, conformance.Outcome{Stdout: out.Bytes()}
}

func TestReferenceIsAccepted(t *testing.T) {
	games := 100
	if testenv.Sweep() {
		games = 5000
	}
	for i := range games {
		input, got := referenceGame(t, i)
		if failures, notes := objections(t, input, got); len(failures)+len(notes) > 0 {
			t.Fatalf("game %d: %q %q", i, failures, notes)
		}
	}
}

func TestFalsifiedLinesAreRejected(t *testing.T) {
	for i := range int(2 * seeds()) {
		input, got := referenceGame(t, i)
		if falsify(t, input, got, 5) == 0 {
			t.Error("no line was falsified")
		}
	}
}

func TestUngradedInputs(t *testing.T) {
	for _, input := range []string{"2\n", "", "three\n", "4\n0\nx\n0\n", "3\n0\n0\n"} {
		var out bytes.Buffer
		got := conformance.Outcome{}
		if ref.Play(bytes.NewReader([]byte(input)), &out, 1) != nil {
			got.Abort, got.Exit = conformance.Crash, 1
		}
		got.Stdout = out.Bytes()
		if failures, _ := objections(t, []byte(input), got); len(failures) > 0 {
			t.Errorf("%q: %q", input, failures)
		}
	}
}

func TestEventsCanBeBroughtAbout(t *testing.T) {
	for name, e := range map[string]event{
		"tie": tie, "tieOfOnlooker": tieOfOnlooker, "tieAtLastPreserver": tieAtLastPreserver, "doubleOut": doubleOut,
		"outAboveAll": outAboveAll, "outLevelWithHighest": outLevelWithHighest, "twoOutAndOn": twoOutAndOn,
		"humanOut": humanOut, "computerOut": computerOut, "earlyEnd": earlyEnd, "earlyEndOfFour": earlyEndOfFour,
		"endBeforeLastTurn": endBeforeLastTurn, "outInLastTurn": outInLastTurn, "oneSurvivor": oneSurvivor,
		"safeAtZero": safeAtZero, "neverTook": neverTook, "outBelowAll": outBelowAll, "lowestWithNone": lowestWithNone,
		"survivorAtOutLevel": survivorAtOutLevel, "sharedLowest": sharedLowest,
	} {
		for players := e.fewest; players <= e.most; players++ {
			happens := func(round int) bool {
				p := e.plan(players, round, false, 0)
				return e.happens(newTable(players, round, false).play(&p))
			}
			if !slices.ContainsFunc([]int{0, 1, 2, 3, 4}[:players], happens) {
				t.Errorf("%s does not happen to %d players", name, players)
			}
		}
	}
}
