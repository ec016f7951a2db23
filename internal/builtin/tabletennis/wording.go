package tabletennis

import (
	"bytes"
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/umpire/umpire/conformance"
	"github.com/umpire/umpire/internal/compare"
	ref "github.com/umpire/umpire/ref/tabletennis"
)

// judgeWording demands the program's own facts in exactly the handout's words, and no crash.
func judgeWording(separator string) conformance.Judge {
	return func(_ context.Context, input []byte, got conformance.Outcome) (*conformance.Mismatch, error) {
		r, err := newReport(input, got, separator)
		if err != nil {
			return nil, err
		}
		if !r.exact {
			r.read()
			return r.explained(r.wording(), got), nil
		}
		if r.crashed {
			return &conformance.Mismatch{
				Explanation: "the output is complete, but the program must also end normally",
			}, nil
		}
		return nil, nil
	}
}

func (r *report) wording() *conformance.Mismatch {
	// A program that is thrown by an input answers for it under that input's rule.
	thrown := r.firstFault([]aspect{linesAnswered, matchesCounted, noExtraLines, survivesNoPlayers, firstList}) !=
		nil ||
		len(r.after) != len(r.Players)
	invented := !r.aboutInput() && len(r.before)+len(r.turns) > 0 && len(r.Players)+len(r.Lines) > 0
	excused := thrown && (r.demanding() || (r.hasUnknownName() && r.aboutInput()))
	if !invented && (excused || (r.misnamed > 0 && r.hasNameWithinName())) {
		return nil
	}
	if invented || (thrown && !r.aboutInput()) {
		m := fromDifference(compare.Exact(r.want, r.got))
		m.Explanation = "the output says nothing about the players in this input"
		return m
	}
	m := fromDifference(compare.Exact(r.reworded(), r.got))
	switch {
	case m == nil && r.crashed && !thrown:
		return &conformance.Mismatch{}
	case m == nil:
		return nil
	}
	m.Explanation = cmp.Or(m.Explanation, r.slip(m.Want, m.Got))
	return m
}

func (r *report) hasUnknownName() bool {
	return slices.ContainsFunc(r.Lines, func(l ref.Line) bool { _, ok := r.playerAt[l.Name]; return !ok })
}

func (r *report) hasNameWithinName() bool {
	return slices.ContainsFunc(r.Lines, func(l ref.Line) bool {
		return slices.ContainsFunc(r.Players, func(p ref.Player) bool {
			return p.Name != l.Name && (strings.Contains(p.Name, l.Name) || strings.Contains(l.Name, p.Name))
		})
	})
}

// demanding reports whether the input has something that the sample has not, and
// for which there is a rule.
func (r *report) demanding() bool {
	const many, low, high = 50, 200, 2800
	extreme := func(rating int) bool { return abs(rating) < low || abs(rating) > high }
	if len(r.Players) == 0 || len(r.Lines) == 0 || len(r.Players) > many || bytes.Contains(r.input, []byte("  ")) {
		return true
	}
	return slices.ContainsFunc(r.Players, func(p ref.Player) bool { return extreme(p.Rating) }) ||
		slices.ContainsFunc(r.Lines, func(l ref.Line) bool {
			_, listed := r.playerAt[l.Name]
			return strings.Contains(l.Name, "FIN") ||
				(listed && (len(l.Results) == 0 || slices.ContainsFunc(l.Results, extreme)))
		})
}

// slip names the kind of difference between two lines.
func (r *report) slip(want, got string) string {
	squeezed := func(line string) string { return strings.Join(strings.Fields(line), "") }
	switch {
	case got == "\n":
		return "the handout has no blank line here"
	case squeezed(want) == squeezed(got):
		return "the spaces differ from the handout's"
	case strings.EqualFold(want, got):
		return "upper and lower case differ from what is asked"
	case turnForm().MatchString(got) && turnForm().MatchString(want) && !strings.Contains(got, " "+r.separator+" "):
		return "the separator after the player's number is " + r.separator
	case strings.HasSuffix(got, want):
		return "the handout has no prompt or other text before this line"
	}
	return "the wording must match the handout's exactly"
}
