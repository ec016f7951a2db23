package landunter

import (
	"bytes"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/umpire/umpire/conformance"
)

func TestReportsArePartedFromTheOutput(t *testing.T) {
	parts := splitReports("@ players 3\n@@ stop\nTurn 1 sta\n@+ types 0\nrts.\n @ crash\n@@\n@+ end\n")
	if want := "@ stop\nTurn 1 starts.\n @ crash\n@"; parts.printed != want {
		t.Errorf("the program printed %q, want %q", parts.printed, want)
	}
	type placed struct {
		Line   int
		Text   string
		Report bool
	}
	var got []placed
	for _, it := range parts.merge(scan(parts.printed)) {
		got = append(got, placed{it.line, it.text, it.kind == report})
	}
	want := []placed{
		{1, "players 3", true}, {2, "@ stop", false}, {3, "Turn 1 starts.", false}, {4, "types 0", true},
		{6, "@ crash", false}, {7, "@", false}, {8, "end", true},
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

func charged(t *testing.T, input string, output []byte) (ids []string) {
	t.Helper()
	for _, r := range rules {
		if generators()["script-"+r.id] == nil {
			continue
		}
		m, err := judges()[r.id].Judge(t.Context(), []byte(input), conformance.Outcome{Stdout: output})
		if err != nil {
			t.Fatal(err)
		} else if m != nil && !m.Note {
			ids = append(ids, r.id)
		}
	}
	return ids
}

// The harness of a stored copy may miscount the rounds, and does not escape the program's lines.
func TestStopCountsOnlyAsTheLastLine(t *testing.T) {
	const script = "players 3\nstop after round 3\n"
	got, err := pupil{}.Run(t.Context(), []byte("players 3\nstop after round 1 turn 4\n"))
	if err != nil {
		t.Fatal(err)
	}
	if ids := charged(t, script, got.Stdout); ids != nil {
		t.Errorf("a game that the harness stopped too soon loses %q", ids)
	}
	stop := []byte("@ stop\n")
	forged := slices.Concat(stop, bytes.TrimSuffix(got.Stdout, stop))
	if ids := charged(t, script, forged); !slices.Contains(ids, "scores") {
		t.Errorf("a game without scores loses only %q", ids)
	}
}
