package pages

import (
	"slices"

	"github.com/aymanbagabas/go-udiff/lcs"

	"github.com/umpire/umpire/internal/result"
)

// none stands for a line that one side lacks.
const none = -1

// A pair is a line of the expected output and the program's line beside it, each from 0.
type pair struct{ want, got int }

// outputs are the lines of the expected output and of the program's.
type outputs struct{ want, got []string }

func (o outputs) same(p pair) bool {
	return p.want != none && p.got != none && o.want[p.want] == o.got[p.got]
}

// align pairs the lines from start up to end.
func (o outputs) align(start, end pair) []pair {
	var pairs []pair
	at := start
	advance := func(to pair) {
		for at.want < to.want || at.got < to.got {
			p := pair{none, none}
			if at.want < to.want {
				p.want, at.want = at.want, at.want+1
			}
			if at.got < to.got {
				p.got, at.got = at.got, at.got+1
			}
			pairs = append(pairs, p)
		}
	}
	for _, d := range lcs.DiffLines(o.want[start.want:end.want], o.got[start.got:end.got]) {
		advance(pair{start.want + d.Start, start.got + d.ReplStart})
		advance(pair{start.want + d.End, start.got + d.ReplEnd})
	}
	advance(end)
	return pairs
}

// locate aligns both outputs and finds the pair that f is about, or none. The judge has the
// last word on which lines belong together. Exact says that the pair holds just f's Want and Got,
// which it does not if the judge quotes part of a line, or the line was cut off.
func (o outputs) locate(f *result.Failure) (pairs []pair, fault int, exact bool) {
	end := pair{len(o.want), len(o.got)}
	pairs = o.align(pair{}, end)
	gotAt := none
	if f.Line > 0 {
		gotAt = slices.IndexFunc(pairs, func(p pair) bool { return p.got == f.Line-1 })
	}
	wantAt := o.nearestWanted(pairs, f.Want, gotAt)
	hasGot := gotAt != none && f.Got != "" && o.got[f.Line-1] == lineText(f.Got)

	switch {
	case hasGot && wantAt != none:
		p := pair{pairs[wantAt].want, f.Line - 1}
		before := o.align(pair{}, p)
		return slices.Concat(before, []pair{p}, o.align(pair{p.want + 1, p.got + 1}, end)), len(before), true
	case hasGot && f.Want == "" && !o.same(pairs[gotAt]):
		if p := pairs[gotAt]; p.want != none {
			pairs = slices.Replace(pairs, gotAt, gotAt+1, pair{none, p.got}, pair{p.want, none})
		}
		return pairs, gotAt, true
	case f.Got == "" && wantAt != none && !o.same(pairs[wantAt]):
		if p := pairs[wantAt]; p.got != none {
			pairs = slices.Replace(pairs, wantAt, wantAt+1, pair{p.want, none}, pair{none, p.got})
		}
		return pairs, wantAt, true
	case f.Got == "" && f.Want != "":
		return pairs, none, false // The line that stands in the missing one's place is not at fault.
	}
	return pairs, gotAt, false
}

// nearestWanted finds the pair that expects the line want: one that differs if there is
// any, and of those the nearest to the pair near.
func (o outputs) nearestWanted(pairs []pair, want string, near int) int {
	best, lowest := none, 0
	for i, p := range pairs {
		if want == "" || p.want == none || o.want[p.want] != lineText(want) {
			continue
		}
		cost := max(i-near, near-i)
		if o.same(p) {
			cost += len(pairs) + 1
		}
		if best == none || cost < lowest {
			best, lowest = i, cost
		}
	}
	return best
}

// lineText is the text of a Want or a Got, where "\n" stands for a blank line.
func lineText(line string) string {
	if line == "\n" {
		return ""
	}
	return line
}
