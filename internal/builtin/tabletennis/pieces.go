package tabletennis

import (
	"slices"
	"strconv"
	"strings"

	"github.com/umpire/umpire/internal/builtin/tabletennis/generate"
	"github.com/umpire/umpire/internal/lists"
	"github.com/umpire/umpire/internal/text"
)

var (
	opening = text.Pattern(`Player Number|Adjusting ratings|No adjustment|Current List|Updated List|` +
		`The Table Tennis Players|Processing Player's|Normal Termination`)
	runOfEntries = text.Pattern(`[^\s\d,;:]+: -?[0-9]+`)
)

// pieces parts what a missing line end has joined, and drops a prompt at the start.
func pieces(line string) []string {
	spans := opening().FindAllStringIndex(line, -1)
	entries := runOfEntries().FindAllStringIndex(line, -1)
	if len(entries) > 1 && !strings.Contains(strings.ToLower(line), "adjust") {
		spans = append(spans, entries...)
	}
	starts := lists.Map(spans, func(span []int) int { return span[0] })
	slices.Sort(starts)
	var all []string
	from := 0
	for _, to := range append(starts, len(line)) {
		piece := strings.Trim(line[from:to], " \t,;")
		if prompt := from == 0 && to < len(line) && isPrompt(piece); !prompt {
			all = append(all, piece)
		}
		from = to
	}
	return all
}

func isPrompt(text string) bool {
	return strings.Contains(text, " ") && strings.TrimRight(text, ":?>") != text && !strings.HasPrefix(text, "Player")
}

// readExpected takes a line that is just what should come next. Most lines of a
// nearly right program are, and this is far cheaper than taking them apart.
func (in *reader) readExpected(line string) bool {
	if name, number, ok := strings.Cut(line, ": "); ok && in.inInput(name) {
		rating, plain := plainNumber(number)
		if plain {
			in.addEntry(name, rating)
		}
		return plain
	}
	if next := len(in.turns); next < len(in.Lines) && strings.HasPrefix(line, "Player") {
		name := in.Lines[next].Name
		_, listed := in.playerAt[name]
		if line != in.turnLine(next+1, name, !listed) {
			return false
		}
		in.addTurn(&turn{at: in.at, number: next + 1, name: name, unknown: !listed})
		return true
	}
	return in.readExpectedMatch(line)
}

func (in *reader) readExpectedMatch(line string) bool {
	t := in.current()
	if t == nil || t.unknown {
		return false
	}
	rating, listed := in.rating(t.name)
	result, due := in.resultOf(t, len(t.matches))
	if !listed || !due {
		return false
	}
	m := announcement{at: in.at, change: generate.Change(rating, result)}
	if m.change != 0 {
		m.opponent = abs(result)
	}
	if line != matchLine(t.name, m.change, m.opponent) {
		return false
	}
	t.matches = append(t.matches, m)
	return true
}

func plainNumber(text string) (int, bool) {
	n, err := strconv.ParseInt(text, 10, 32)
	return int(n), err == nil
}
