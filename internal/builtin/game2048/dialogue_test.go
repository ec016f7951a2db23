package game2048

import (
	"bytes"
	"fmt"
	"io/fs"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/umpire/umpire/conformance"
	"github.com/umpire/umpire/internal/choice"
	"github.com/umpire/umpire/internal/form"
	ref "github.com/umpire/umpire/ref/game2048"
	"github.com/umpire/umpire/spec"
)

// A player is a text interface whose habits a test can change.
type player struct {
	move  func(ref.Grid, ref.Direction) ref.Grid
	place func(g ref.Grid, empty []int) ref.Grid // empty is shuffled
	show  func(ref.Grid) string
	after func(output string) string
}

func with(g ref.Grid, tile int, cells ...int) ref.Grid {
	for _, cell := range cells {
		g[cell/size][cell%size] = tile
	}
	return g
}

func fair() player {
	return player{
		move:  ref.Grid.Move,
		place: func(g ref.Grid, empty []int) ref.Grid { return with(g, 1, empty[0]) },
		show:  func(g ref.Grid) string { return g.String() + "\n> " },
		after: func(output string) string { return output },
	}
}

func (p player) play(input []byte, random *rand.Rand) []byte {
	g := ref.New()
	output := p.show(g)
	for _, key := range bytes.Fields(input) {
		if key[0] == 'x' || !g.Running() {
			break
		}
		g = p.move(g, ref.Direction(key[0]))
		taken := func(cell int) bool { return at(g, cell) != 0 }
		if empty := slices.DeleteFunc(random.Perm(cells), taken); len(empty) > 0 {
			g = p.place(g, empty)
		}
		output += p.show(g)
	}
	return []byte(p.after(output))
}

// failedRules runs each rule as assignment.toml pairs it with a generator.
func (p player) failedRules(t *testing.T) string {
	k, err := New(nil)
	if err != nil {
		t.Fatal(err)
	}
	random := rand.New(rand.NewPCG(1, 2))
	var failed []string
	for _, r := range []struct {
		judge, generator string
		cases            int
	}{
		{"display", "every-key", 10}, {"keys", "short-game", 50}, {"new-tile", "short-game", 40},
		{"random-cell", "only-right", 1},
		{"full-grid", "filling", 8}, {"quit", "past-quit", 5}, {"game", "any", 50}, {"prompt", "short-game", 3},
	} {
		for i := range r.cases {
			input, _ := choice.Draw(1, r.judge, i, k.Generators[r.generator])
			m, err := k.Judges[r.judge].Judge(t.Context(), input, conformance.Outcome{Stdout: p.play(input, random)})
			if err != nil {
				t.Fatal(err)
			} else if m != nil {
				t.Log(r.judge, m.Explanation)
				failed = append(failed, r.judge)
				break
			}
		}
	}
	return strings.Join(failed, " ")
}

func replacing(pairs ...string) func(*player) {
	return func(p *player) { p.after = strings.NewReplacer(pairs...).Replace }
}

func placingBy(place func(ref.Grid, []int) ref.Grid) func(*player) {
	return func(p *player) { p.place = place }
}

func remapping(keys map[ref.Direction]ref.Direction) func(*player) {
	return func(p *player) {
		p.move = func(g ref.Grid, d ref.Direction) ref.Grid {
			if other, ok := keys[d]; ok {
				d = other
			}
			return g.Move(d)
		}
	}
}

// mergingOnce is the well-known game's move.
func mergingOnce(g ref.Grid, d ref.Direction) ref.Grid {
	lines := linesAlong(g, d)
	for i, l := range lines {
		if d == ref.Right || d == ref.Down {
			slices.Reverse(l[:])
		}
		tiles := tilesOf(l)
		for j := 1; j < len(tiles); j++ {
			if tiles[j-1] == tiles[j] {
				tiles = slices.Replace(tiles, j-1, j+1, 2*tiles[j])
			}
		}
		lines[i] = line{}
		copy(lines[i][:], tiles)
		if d == ref.Right || d == ref.Down {
			slices.Reverse(lines[i][:])
		}
	}
	return linesAlong(lines, d)
}

func TestEachHabitCostsOnlyItsRules(t *testing.T) {
	const everything = "display keys new-tile random-cell full-grid quit game prompt"
	for _, c := range []struct {
		name   string
		change func(*player)
		fails  string
	}{
		{"the handout's form", func(*player) {}, ""},
		{"CRLF and padding", replacing("\n", " \r\n\r\n", " ", " \t"), ""},
		{"colours", replacing("1", "\x1b[1;31m1\x1b[0m"), ""},
		{"a menu", replacing("> ", "1 = o, 2 = v, 3 = y, 4 = a\nSum 12\n> "), ""},
		{"the prompt on the last row", replacing("\n\n> ", "> "), ""},
		{"debug printing", replacing("> ", "> [0, 0, 0, 1]\nrow: 0 0 0 1\n"), ""},
		{"column numbers", replacing("> ", "> \n0 1 2 3\n"), ""},
		{
			"each grid twice", func(p *player) {
				p.show = func(g ref.Grid) string { return g.String() + "\n" + g.String() + "> " }
			}, "",
		},
		{
			"the opening twice", func(p *player) {
				p.after = func(output string) string { return ref.New().String() + output }
			}, "",
		},
		{"another prompt", replacing("> ", "Komento: "), "prompt"},
		{"no prompt", replacing("\n> ", ""), "prompt"},
		{"brackets", func(p *player) {
			p.show = func(g ref.Grid) string { return fmt.Sprintf("%v\n%v\n%v\n%v\n> ", g[0], g[1], g[2], g[3]) }
		}, "prompt"},
		{"merging once", func(p *player) { p.move = mergingOnce }, "game"},
		{"one empty method", remapping(map[ref.Direction]ref.Direction{ref.Up: 0}), "game"},
		{
			"three empty methods", remapping(map[ref.Direction]ref.Direction{ref.Up: 0, ref.Down: 0, ref.Left: 0}),
			"game",
		},
		{"no moves", func(p *player) { p.move = func(g ref.Grid, _ ref.Direction) ref.Grid { return g } }, "keys game"},
		{"swapped keys", remapping(map[ref.Direction]ref.Direction{ref.Up: ref.Down, ref.Down: ref.Up}), "keys game"},
		{"no tile", placingBy(func(g ref.Grid, _ []int) ref.Grid { return g }), "new-tile random-cell game"},
		{
			"a tile of 2", placingBy(func(g ref.Grid, empty []int) ref.Grid { return with(g, 2, empty[0]) }),
			"new-tile game",
		},
		{
			"two tiles",
			placingBy(func(g ref.Grid, empty []int) ref.Grid { return with(g, 1, empty[:min(2, len(empty))]...) }),
			"new-tile game",
		},
		{
			"the first empty cell",
			placingBy(func(g ref.Grid, empty []int) ref.Grid { return with(g, 1, slices.Min(empty)) }), "random-cell",
		},
		{
			"the last empty cell",
			placingBy(func(g ref.Grid, empty []int) ref.Grid { return with(g, 1, slices.Max(empty)) }), "random-cell",
		},
		{"never the first column", placingBy(func(g ref.Grid, empty []int) ref.Grid {
			empty = slices.DeleteFunc(empty, func(cell int) bool { return cell%size == 0 })
			return with(g, 1, empty[:min(1, len(empty))]...)
		}), "full-grid"},
		{"no opening", func(p *player) {
			p.after = func(output string) string { return strings.TrimPrefix(output, ref.New().String()) }
		}, "display"},
		{"a grid that never changes", func(p *player) {
			p.show = func(ref.Grid) string { return ref.New().String() + "\n> " }
		}, everything},
		{"silence", func(p *player) { p.after = func(string) string { return "" } }, everything},
	} {
		t.Run(c.name, func(t *testing.T) {
			p := fair()
			c.change(&p)
			if got := p.failedRules(t); got != c.fails {
				t.Errorf("fails %q, want %q", got, c.fails)
			}
		})
	}
}

func TestHandoutsGamesAreAccepted(t *testing.T) {
	for _, name := range []string{"game-opening", "game-interface"} {
		input, _ := fs.ReadFile(spec.FS, "2048/samples/"+name+".in")
		output, _ := fs.ReadFile(spec.FS, "2048/samples/"+name+".out")
		d := readDialogue(input, conformance.Outcome{Stdout: output})
		if len(d.steps()) < 6 || d.cutShort() != nil {
			t.Fatalf("%s: read %d steps", name, len(d.steps()))
		}
		if m := d.wholeGame(); m != nil {
			t.Errorf("%s: %s", name, m.Explanation)
		}
	}
}

func TestCrashes(t *testing.T) {
	opening := []byte(fair().show(ref.New()))
	for _, c := range []struct {
		rule              form.BuiltIn
		input, from, want string
	}{
		{lenient(dialogue.newTile), "a\nx\n", "Peliruudukko.siirraAlas", "pass"},
		{strict(dialogue.wholeGame), "a\nx\n", "Peliruudukko.siirraAlas", "fail"},
		{lenient(dialogue.newTile), "a\nx\n", "Peliruudukko.arvoLuku", "fail"},
		{lenient(dialogue.newTile), "x\n", "Peli.main", "pass"},
		{lenient(dialogue.quits), "x\n", "Peli.main", "fail"},
		{lenient(dialogue.quits), "", "Peli.main", "pass"},
	} {
		got := conformance.Outcome{
			Stdout: opening,
			Abort:  conformance.Crash,
			Stderr: []byte("\tat sovellus." + c.from + "(A.java:9)\n"),
		}
		if m, err := c.rule.Judge(t.Context(), []byte(c.input), got); err != nil || status(m) != c.want {
			t.Errorf("%q with a crash in %s: got %s (%v), want %s", c.input, c.from, status(m), err, c.want)
		}
	}
}
