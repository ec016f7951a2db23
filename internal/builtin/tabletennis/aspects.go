package tabletennis

import (
	"fmt"
	"iter"

	"github.com/umpire/umpire/conformance"
	"github.com/umpire/umpire/internal/builtin/tabletennis/generate"
	"github.com/umpire/umpire/internal/compare"
	"github.com/umpire/umpire/internal/text"
)

// everyFact is the net under the other rules: what passes it and the wording rule
// is the reference's output.
func everyFact() []aspect {
	return []aspect{
		linesAnswered, matchesCounted, noExtraLines, survivesNoPlayers, firstList, firstOrder,
		numbers, opponents, tablePrices, totals, finalOrder, ownMatches, sameFacts,
	}
}

func ownMatches(r *report) *conformance.Mismatch {
	if r.misnamed == 0 {
		return nil
	}
	return r.fault(r.misnamed, "", "a match belongs to the player whose name heads its line of results")
}

func sameFacts(r *report) *conformance.Mismatch {
	if r.reworded() == r.want {
		return nil
	}
	return fromDifference(compare.Exact(r.want, r.got))
}

func fromDifference(d *compare.Difference) *conformance.Mismatch {
	if d == nil {
		return nil
	}
	return &conformance.Mismatch{Line: d.Line, Want: d.Want, Got: d.Got, Explanation: d.Explanation}
}

// fault blames line at of the output, or no line if at is 0.
func (r *report) fault(at int, want, format string, args ...any) *conformance.Mismatch {
	return &conformance.Mismatch{
		Line:        at,
		Want:        want,
		Got:         compare.Shown(r.output, at-1),
		Explanation: fmt.Sprintf(format, args...),
	}
}

// end is the last line of the output that belongs to a turn.
func (t *turn) end() int {
	end := t.at
	for _, m := range t.matches {
		end = max(end, m.at)
	}
	return end
}

// linesAnswered wants a turn for each line of results, that knows whether the name is listed.
func linesAnswered(r *report) *conformance.Mismatch {
	next := 0
	for i, l := range r.Lines {
		_, listed := r.playerAt[l.Name]
		switch t := r.turnOf[l.Name]; {
		case t == nil:
			return r.fault(next, r.turnLine(i+1, l.Name, !listed), "the line of results for %s gets no answer", l.Name)
		case t.unknown && listed && !r.overlooked(l.Name):
			return r.fault(t.at, r.turnLine(t.number, l.Name, false),
				"%s is in the list, as player %d of %d, but was not found",
				l.Name, r.playerAt[l.Name]+1, len(r.Players))
		case !t.unknown && !listed:
			return r.fault(t.at, r.turnLine(t.number, l.Name, true), "no listed player is called exactly %s", l.Name)
		default:
			next = t.end() + 1
		}
	}
	return nil
}

// resultsSkipped catches a result of an unknown name that is taken for the next name.
func resultsSkipped(r *report) *conformance.Mismatch {
	for i, t := range r.turns {
		if _, number := plainNumber(t.name); number && !r.inInput(t.name) && i > 0 && r.turns[i-1].unknown {
			return r.fault(t.at, "", "%s is taken for a name; the results of %s, who is not in the list, "+
				"must be skipped up to the closing 0",
				t.name, r.turns[i-1].name)
		}
	}
	return nil
}

func noExtraLines(r *report) *conformance.Mismatch {
	for _, t := range r.turns {
		if _, ok := r.lineAt[t.name]; !ok || r.turnOf[t.name] != t {
			return r.fault(t.at, "", "this answers no line of results; there are %d before FINISHED!", len(r.Lines))
		}
	}
	return nil
}

func matchesCounted(r *report) *conformance.Mismatch {
	for _, l := range r.Lines {
		rating, _ := r.rating(l.Name)
		switch t := r.turnOf[l.Name]; {
		case t == nil:
		case t.unknown:
			if len(t.matches) > 0 {
				return r.fault(t.matches[0].at, "", "%s is not in the list, so the results on that line are skipped",
					l.Name)
			}
		case len(t.matches) > len(l.Results):
			return r.fault(t.matches[len(l.Results)].at, "",
				"one match too many for %s: the line has %d before its closing 0", l.Name, len(l.Results))
		case len(t.matches) < len(l.Results):
			result := l.Results[len(t.matches)]
			return r.fault(t.end()+1, matchLine(l.Name, generate.Change(rating, result), abs(result)),
				"%d of the %d matches of %s are reported", len(t.matches), len(l.Results), l.Name)
		}
	}
	return nil
}

// someMatch keeps a program that reports no match from having nothing to add up.
func someMatch(r *report) *conformance.Mismatch {
	for range r.matches() {
		return nil
	}
	return matchesCounted(r)
}

// A played is an announcement beside the result that it answers.
type played struct {
	announcement
	name           string
	rating, result int
}

func (r *report) matches() iter.Seq[played] {
	return func(yield func(played) bool) {
		for _, t := range r.turns {
			rating, listed := r.rating(t.name)
			for i, m := range t.matches {
				if result, ok := r.resultOf(t, i); listed && ok && !yield(played{m, t.name, rating, result}) {
					return
				}
			}
		}
	}
}

func (p played) situation() string {
	lead := p.rating - abs(p.result)
	switch {
	case lead == 0:
		return "difference 0"
	case (lead > 0) == (p.result > 0):
		return fmt.Sprintf("difference %d, the higher rated player won", abs(lead))
	}
	return fmt.Sprintf("difference %d, the lower rated player won", abs(lead))
}

func tablePrices(r *report) *conformance.Mismatch {
	for p := range r.matches() {
		change := generate.Change(p.rating, p.result)
		if p.change == change {
			continue
		}
		want := matchLine(p.name, change, abs(p.result))
		if p.change*change < 0 {
			return r.fault(p.at, want, "%s: the rating of %s changes by %+d, not %+d",
				p.situation(), p.name, change, p.change)
		}
		return r.fault(p.at, want, "%s: %s, not %d", p.situation(), text.Count(abs(change), "point"), abs(p.change))
	}
	return nil
}

// steadyPrices wants like matches priced alike, whatever table the program uses.
func steadyPrices(r *report) *conformance.Mismatch {
	type kind struct {
		lead int
		won  bool
	}
	first := map[kind]played{}
	for p := range r.matches() {
		k := kind{generate.Lead(p.rating, p.result), p.result > 0}
		earlier, seen := first[k]
		if !seen {
			first[k] = p
		} else if earlier.change != p.change {
			return r.unsteady(p, earlier)
		}
	}
	return nil
}

func (r *report) unsteady(wrong, other played) *conformance.Mismatch {
	if wrong.change == generate.Change(wrong.rating, wrong.result) {
		wrong, other = other, wrong
	}
	why := "only the band of the difference matters"
	if wrong.name == other.name {
		why = fmt.Sprintf("every match is priced from the rating before the tournament, %d", wrong.rating)
	}
	return r.fault(wrong.at, matchLine(wrong.name, other.change, abs(wrong.result)),
		"%s: the program gives %+d here but %+d for a like match on line %d; %s",
		wrong.situation(), wrong.change, other.change, other.at, why)
}

// numbers accepts a count of the lines read or of the lines answered: a line that
// goes unanswered is for another rule.
func numbers(r *report) *conformance.Mismatch {
	if len(r.Lines) > 0 && r.turnOf[r.Lines[0].Name] == nil {
		return linesAnswered(r)
	}
	for i, t := range r.turns {
		at, ok := r.lineAt[t.name]
		if ok && t.number != at+1 && (t.number != i+1 || len(r.turns) == len(r.Lines)) {
			return r.fault(t.at, r.turnLine(at+1, t.name, t.unknown),
				"%s is player number %d, not %d: the lines of results count from 1, unknown names too",
				t.name, at+1, t.number)
		}
	}
	return nil
}

func opponents(r *report) *conformance.Mismatch {
	for p := range r.matches() {
		if p.opponent != 0 && p.opponent != abs(p.result) &&
			len(r.turnOf[p.name].matches) == len(r.Lines[r.lineAt[p.name]].Results) {
			return r.fault(p.at, matchLine(p.name, p.change, abs(p.result)),
				"the opponent of %s is rated %d, not %d", p.name, abs(p.result), p.opponent)
		}
	}
	return nil
}
