package demo

import (
	"context"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/umpire/umpire/conformance"
	"github.com/umpire/umpire/internal/lang"
	"github.com/umpire/umpire/internal/source"
	"github.com/umpire/umpire/internal/text"
	"github.com/umpire/umpire/ref/tabletennis"
)

// Stand-ins are programs inside umpire itself, for a machine that can build nothing.
// The submission of one is a file that holds its name.
const (
	standInLanguage = "stand-in"
	standInFile     = "stand-in.txt"
)

const (
	right    = "right"
	atOnce   = "at-once"
	bandEdge = "band-edge"
	typo     = "typo"
)

// StandIns is the class that needs no compiler.
func StandIns() []Program {
	var class []Program
	for i, name := range []string{right, atOnce, bandEdge, atOnce, typo} {
		class = append(class,
			Program{ID: fmt.Sprintf("stand-in-%d", i+1), base: base{language: standInLanguage}, new: name})
	}
	return class
}

// Play runs the stand-in of that name.
func Play(name string, in io.Reader, out io.Writer) error {
	if names := []string{right, atOnce, bandEdge, typo}; !slices.Contains(names, name) {
		return fmt.Errorf("there is no stand-in %q; use one of: %s", name, strings.Join(names, ", "))
	}
	t, err := tabletennis.Parse(in)
	if err != nil {
		return err
	}
	var b strings.Builder
	players := slices.Clone(t.Players)
	list := func(title string) {
		fmt.Fprintf(&b, "%s List\nThe Table Tennis Players with their ratings are:\n", title)
		for _, p := range players {
			fmt.Fprintf(&b, "%s: %d\n", p.Name, p.Rating)
		}
	}
	list("Current")
	b.WriteString("Processing Player's Matches for a Tournament\n")
	for i, line := range t.Lines {
		fmt.Fprintf(&b, "Player Number %d --- %s", i+1, line.Name)
		at := slices.IndexFunc(players, func(p tabletennis.Player) bool { return p.Name == line.Name })
		if at < 0 {
			b.WriteString(" is not in list! No results processed.\n")
			continue
		}
		b.WriteString("\n")
		for _, result := range line.Results {
			own := t.Players[at]
			if name == atOnce {
				own = players[at]
			}
			players[at].Rating += playMatch(&b, name, own, result)
		}
	}
	list("Updated")
	if name == typo {
		b.WriteString("Normal termination of Program 1\n")
	} else {
		b.WriteString("Normal Termination of Program 1\n")
	}
	_, err = io.WriteString(out, b.String())
	return err
}

// playMatch announces a match, and returns the change to the player's rating.
func playMatch(b *strings.Builder, name string, p tabletennis.Player, result int) int {
	winner, loser, sign, way, verb := p.Rating, result, 1, "upward", "beaten"
	if result < 0 {
		winner, loser, sign, way, verb = -result, p.Rating, -1, "downward", "lost to"
	}
	if name == bandEdge && winner >= loser {
		winner++
	} else if name == bandEdge {
		loser++
	}
	points := tabletennis.Points(winner, loser)
	if points == 0 {
		fmt.Fprintf(b, "No adjustment necessary for %s as ratings differential is too large.\n", p.Name)
	} else {
		fmt.Fprintf(b, "Adjusting ratings %s by %d for %s; he/she has %s a player of rating %d.\n",
			way, points, p.Name, verb, sign*result)
	}
	return sign * points
}

// A Player is a command that calls Play with one more argument as the name. It is the
// lang.Toolchain of the stand-ins, and unlike --run needs no shell.
type Player []string

// Flags make `umpire check` run a stand-in's submission.
func (p Player) Flags() []string {
	return []string{"--run", text.ShellQuote(p...) + ` "$(cat ` + standInFile + `)"`}
}

var standIn = &source.Language{Name: standInLanguage, Extensions: []string{standInFile}}

// Language implements lang.Toolchain, as do the methods below.
func (Player) Language() *source.Language { return standIn }

func (Player) Find(context.Context) (string, error) { return "umpire", nil }
func (Player) Fingerprint(context.Context) string   { return "" }
func (Player) Close() error                         { return nil }

func (p Player) Build(_ context.Context, r lang.Request) (lang.Program, error) {
	var name string
	for _, f := range r.Tree.Files {
		if f.Path == standInFile {
			name, _ = text.Decode(f.Data)
		}
	}
	o := conformance.CommandOptions{Time: r.Limits.Time, Output: r.Limits.Output}
	return lang.Command(o, append(slices.Clone(p), strings.TrimSpace(name))...), nil
}
