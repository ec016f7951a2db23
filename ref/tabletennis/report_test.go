package tabletennis_test

import (
	"errors"
	"io"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/umpire/umpire/internal/test/testenv"
	"github.com/umpire/umpire/ref/tabletennis"
)

func sample(t *testing.T, name string) string {
	t.Helper()
	data, err := os.ReadFile(testenv.Path("spec", "table-tennis", "samples", name))
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func TestReportReproducesTheHandout(t *testing.T) {
	handout := sample(t, "handout.out")
	for separator, want := range map[string]string{
		tabletennis.Separator: handout,
		"--->":                strings.ReplaceAll(handout, " --- ", " ---> "),
	} {
		var got strings.Builder
		if err := parse(t, sample(t, "handout.in")).Report(&got, separator); err != nil {
			t.Fatal(err)
		}
		if diff := cmp.Diff(want, got.String()); diff != "" {
			t.Errorf("with %q, -want +got:\n%s", separator, diff)
		}
	}
}

func TestReportReturnsAFailedWrite(t *testing.T) {
	_, closed := io.Pipe()
	if err := closed.Close(); err != nil {
		t.Fatal(err)
	}
	if err := (tabletennis.Tournament{}).Report(closed, tabletennis.Separator); !errors.Is(err, io.ErrClosedPipe) {
		t.Errorf("got %v, want %v", err, io.ErrClosedPipe)
	}
}

func TestFinalFollowsTheRulings(t *testing.T) {
	for _, c := range []struct {
		ruling, input string
		want          []int
	}{
		{"matches are priced from the old rating", "1\n1500 ANN\nANN 1488 1488 0\n", []int{1516}},
		{"the opponent does not change", "2\n1500 ANN\n1400 BOB\nANN -1400 0\n", []int{1480, 1400}},
		{"no cap", "1\n2995 ANN\nANN 2995 0\n", []int{3003}},
		{"no floor", "1\n3 ANN\nANN -3 0\n", []int{-5}},
		{"case matters", "1\n1500 ANN\nAnn 1500 0\n", []int{1500}},
	} {
		var got []int
		for _, player := range parse(t, c.input+"FINISHED!\n").Final() {
			got = append(got, player.Rating)
		}
		if !slices.Equal(got, c.want) {
			t.Errorf("%s: got %v, want %v", c.ruling, got, c.want)
		}
	}
}
