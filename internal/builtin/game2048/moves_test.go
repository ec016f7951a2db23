package game2048

import (
	"fmt"
	"slices"
	"testing"

	"github.com/umpire/umpire/conformance"
	"github.com/umpire/umpire/internal/test/testenv"
	ref "github.com/umpire/umpire/ref/game2048"
)

func TestAcceptedLines(t *testing.T) {
	for _, c := range []struct {
		from line
		d    ref.Direction
		want string
	}{
		{line{1, 1, 1, 1}, ref.Right, "[0 0 0 4]"},
		{line{1, 1, 1, 1}, ref.Up, "[4 0 0 0]"},
		{line{4, 2, 1, 1}, ref.Right, "[0 0 0 8]"},
		{line{1, 0, 1, 1}, ref.Right, "[0 0 1 2]"},
		{line{1, 0, 1, 1}, ref.Down, "[0 0 1 2 0 0 2 1]"},
		{line{1, 0, 1, 1}, ref.Left, "[2 1 0 0 1 2 0 0]"},
		{line{1, 1, 1, 2}, ref.Right, "[0 0 1 4]"},
		{line{2, 2, 1, 1}, ref.Right, "[0 0 2 4 0 0 4 2]"},
		{line{4, 2, 2, 4}, ref.Right, "[0 0 4 8 0 0 8 4]"},
		{line{1, 1, 2, 2}, ref.Right, "[0 0 2 4 0 0 4 2]"},
		{line{1, 2, 0, 1}, ref.Right, "[0 1 2 1]"},
	} {
		if got := fmt.Sprint(acceptedLines(c.from, c.d)); got != c.want {
			t.Errorf("%v moved %s gives %s, want %s", c.from, word(c.d), got, c.want)
		}
	}
}

func TestReferenceIsTheFirstAcceptedResult(t *testing.T) {
	tiles := []int{0, 1, 2, 4, 8}
	for i := range 625 {
		g := ref.Grid{1: {tiles[i%5], tiles[i/5%5], tiles[i/25%5], tiles[i/125]}}
		for _, d := range directions() {
			if g := linesAlong(g, d); acceptedGrids(g, d)[0] != g.Move(d) {
				t.Fatalf("%s on\n%v", word(d), g)
			}
		}
	}
}

func TestMethods(t *testing.T) {
	const zeros, stuck = "[0, 0, 0, 0]", "{1, 2, 1, 2}, {2, 1, 2, 1}, {1, 2, 1, 2}"
	const three = "{1, 1, 1, 0}, {0, 0, 0, 0}, {0, 0, 0, 0}, {0, 0, 0, 0}"
	row := func(first string) string { return fmt.Sprintf("[%s, %s, %[2]s, %[2]s]", first, zeros) }
	for _, c := range []struct{ rows, calls, returns, want string }{
		{three, "p.siirraOikealle();\np.getTaulukko();", row("[0, 0, 1, 2]"), "pass"},
		{three, "p.siirraOikealle();\np.getTaulukko();", row("[0, 0, 2, 1]"), "fail"},
		{three, "p.siirraOikealle();\np.getTaulukko();", row("[0, 1, 2]"), "fail"},
		{three, "p.siirraVasemmalle();\np.getTaulukko();", row("[1, 2, 0, 0]"), "note"},
		{three, "p.siirraVasemmalle();\np.siirraOikealle();\np.getTaulukko();", row("[0, 0, 2, 1]"), "pass"},
		{three, "p.siirraVasemmalle();\np.siirraOikealle();\np.getTaulukko();", row("[2, 1, 0, 0]"), "fail"},
		{three, "p.peliKaynnissa();", "false", "fail"},
		{stuck + ", {2, 1, 2, 2048}", "p.peliKaynnissa();", "true", "fail"},
		{stuck + ", {2, 1, 0, 2048}", "p.peliKaynnissa();", "true", "pass"},
		{stuck + ", {2, 1, 0, 2048}", "p.peliKaynnissa();", "false", "pass"},
	} {
		input := "Peliruudukko p = new Peliruudukko();\np.setTaulukko(new int[][] {" + c.rows + "});\n" + c.calls
		output := input + " // returns " + c.returns
		m, err := judgeMethods(t.Context(), []byte(input), conformance.Outcome{Stdout: []byte(output)})
		if got := status(m); err != nil || got != c.want {
			t.Errorf("%s\ngot %s (%v), want %s", output, got, err, c.want)
		}
	}
}

func status(m *conformance.Mismatch) string {
	switch {
	case m == nil:
		return "pass"
	case m.Note:
		return "note"
	}
	return "fail"
}

// TestChanceOfCallingAFairProgramUnrandom adds up every game that random-cell would fail. More
// moves only lower the chance, so the first few bound it. The README's bound needs a sweep.
func TestChanceOfCallingAFairProgramUnrandom(t *testing.T) {
	moves, bound := 6, 1e-2
	if testenv.Sweep() {
		moves, bound = fewestPlacings, 1e-9
	}
	var chance func(g ref.Grid, placings []placing) float64
	chance = func(g ref.Grid, placings []placing) (p float64) {
		if !followsOneOrder(placings) {
			return 0
		} else if len(placings) == moves {
			return 1
		}
		moved := g.Move(ref.Right)
		for cell := range cells {
			if next := moved; at(moved, cell) == 0 {
				next[cell/size][cell%size] = 1
				p += chance(next, append(slices.Clip(placings), placing{moved, cell})) / float64(emptyCells(moved))
			}
		}
		return p
	}
	if p := chance(ref.New(), nil); p <= 0 || p >= bound {
		t.Errorf("the chance in %d moves is %g, want below %g", moves, p, bound)
	}
}
