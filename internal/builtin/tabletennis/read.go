package tabletennis

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/umpire/umpire/internal/builtin/tabletennis/generate"
	"github.com/umpire/umpire/internal/compare"
	"github.com/umpire/umpire/internal/text"
)

// Lines in the handout's own form are facts whatever name they hold, even one that
// the program made up, and so is a rating below 1.
var (
	entryForm = text.Pattern(`^(\S+): (-?[0-9]{1,9})$`)
	turnForm  = text.Pattern(`^Player Number ([0-9]{1,9}) [^\pL\pN\s]+ (\S+)(\Q` + notInList + `\E)?$`)
	colour    = text.Pattern(`\x1b\[[0-9;]*[A-Za-z]`)
)

// lineTail is how much of a line is read, beside its name. Prompts pile up at the start.
const lineTail = 300

type reader struct {
	*report
	names  nameIndex
	listed map[string]bool // in the first list
	at     int
}

// read finds the facts in the output, whatever its wording. Other lines are passed over.
func (r *report) read() {
	r.output, r.turnOf = compare.Lines(r.got), map[string]*turn{}
	r.playerAt, r.lineAt = map[string]int{}, map[string]int{}
	for i, p := range r.Players {
		r.playerAt[p.Name] = i
	}
	for i, l := range r.Lines {
		r.lineAt[l.Name] = i
	}
	in := reader{report: r, names: indexNames(r.Tournament), listed: map[string]bool{}}
	for i, line := range r.output {
		in.at = i + 1
		if strings.Contains(line, "\x1b") {
			line = colour().ReplaceAllString(line, "")
		}
		line = strings.TrimSpace(line)
		if !isHeading(line) && !in.readExpected(line) {
			in.readUnexpected(line)
		}
	}
	for _, t := range r.turns {
		r.implyZeros(t)
	}
}

func (in *reader) readUnexpected(line string) {
	for _, piece := range pieces(line) {
		piece = piece[max(len(piece)-lineTail-in.names.longest, 0):]
		if !isHeading(piece) && !in.readForm(piece) {
			in.readSentence(in.names.split(piece))
		}
	}
}

// isHeading ignores case, because a heading in capitals may seem to hold a name.
func isHeading(line string) bool {
	headings := []string{"", currentHeading, listHeading, matchesHeading, updatedHeading, closingLine}
	return slices.ContainsFunc(headings, func(heading string) bool { return strings.EqualFold(heading, line) })
}

func (in *reader) readForm(line string) bool {
	if m := entryForm().FindStringSubmatch(line); m != nil {
		name := in.spelling(m[1])
		// A label such as "Players: 3" is no entry, but names in capitals are.
		if !in.inInput(name) && name != strings.ToUpper(name) && name != "null" {
			return false
		}
		rating, _ := strconv.Atoi(m[2])
		in.addEntry(name, rating)
		return true
	}
	m := turnForm().FindStringSubmatch(line)
	if m != nil {
		number, _ := strconv.Atoi(m[1])
		in.addTurn(&turn{at: in.at, number: number, name: in.spelling(m[2]), unknown: m[3] != ""})
	}
	return m != nil
}

// spelling undoes a change of case and stray punctuation, which are wording.
func (in *reader) spelling(name string) string {
	for _, text := range []string{name, strings.Trim(name, `.,:;"'<>[]()-`), strings.TrimSuffix(name, "!")} {
		if known := cmp.Or(in.names.asGiven(text), in.names.inAnyCase(text)); known != "" {
			return known
		}
	}
	return name
}

func (in *reader) readSentence(s sentence) {
	const prose = 4 // more words than an entry or a player's number has
	numbers, named := s.numbers(), s.name != ""
	denies := s.says("unknown") || (s.says("no", "isn", "doesn") && s.says("list", "found", "exist", "database"))
	switch {
	case denies:
		in.addDenial(s)
	case in.continuesMatch(s):
		matches := in.current().matches
		matches[len(matches)-1].opponent = numbers[0]
	case len(numbers) > 0 && s.direction() != 0:
		in.addMatch(s)
	case !named:
		if len(in.turns) > 0 && s.says("no") && s.says("adjust") {
			in.addMatch(s)
		}
	case s.says("adjust", "differen", "chang") || (len(numbers) > 1 && s.wordCount() > prose):
		in.addMatch(s)
	case len(s.after.numbers) == 1:
		in.addEntry(s.name, s.after.numbers[0])
	case len(s.after.numbers) == 0 && len(numbers) > 0:
		in.addNumbered(s, numbers[len(numbers)-1])
	case len(numbers) == 0 && s.says("player") && len(s.after.words) == 0 && s.wordCount() < prose:
		in.addTurn(&turn{at: in.at, number: len(in.turns) + 1, name: s.name})
	case len(numbers) == 0 && in.current() != nil && in.current().name == s.name && s.wordCount() > 1:
		in.addMatch(s)
	}
}

// continuesMatch recognises the second half of an announcement that is broken over two lines.
func (in *reader) continuesMatch(s sentence) bool {
	t := in.current()
	if t == nil || len(t.matches) == 0 || len(s.numbers()) != 1 || !s.says("beat", "lost", "player") ||
		s.says("adjust", "by") {
		return false
	}
	last := t.matches[len(t.matches)-1]
	return s.name == "" && last.change != 0 && last.opponent == 0
}

// addNumbered takes a number and then a name: a turn, or an entry back to front.
func (in *reader) addNumbered(s sentence, number int) {
	rating, _ := in.rating(s.name)
	_, played := in.lineAt[s.name]
	if s.wordCount() == 0 && (number == rating || number > len(in.Lines) || !played || in.turnOf[s.name] != nil) {
		in.addEntry(s.name, number)
		return
	}
	// Whatever else is said after the name, it is said only of an unknown one.
	_, listed := in.playerAt[s.name]
	in.addTurn(&turn{at: in.at, number: number, name: s.name, unknown: !listed && len(s.after.words) > 0})
}

// addDenial takes "not in list", on the turn's own line or the next.
func (in *reader) addDenial(s sentence) {
	t := in.current()
	switch {
	case t != nil && len(t.matches) == 0 && (s.name == t.name || (s.name == "" && len(s.numbers()) == 0)):
		t.unknown = true
	case s.name != "":
		number := append([]int{len(in.turns) + 1}, s.before.numbers...)
		in.addTurn(&turn{at: in.at, number: number[len(number)-1], name: s.name, unknown: true})
	}
}

func (in *reader) current() *turn {
	if len(in.turns) == 0 {
		return nil
	}
	return in.turns[len(in.turns)-1]
}

func (in *reader) addEntry(name string, rating int) {
	e := entry{in.at, name, rating}
	if len(in.turns) > 0 || len(in.after) > 0 || in.listed[name] {
		in.after = append(in.after, e)
		return
	}
	in.before, in.listed[name] = append(in.before, e), true
}

func (in *reader) addTurn(t *turn) {
	in.turns = append(in.turns, t)
	if in.turnOf[t.name] == nil {
		in.turnOf[t.name] = t
	}
}

func (in *reader) addMatch(s sentence) {
	t := in.current()
	if s.name != "" && (t == nil || (t.name != s.name && (t.at == 0 || t.unknown))) {
		t = &turn{number: len(in.turns) + 1, name: s.name}
		in.addTurn(t)
	}
	if t == nil {
		return
	}
	if in.misnamed == 0 && s.name != "" && s.name != t.name {
		in.misnamed = in.at
	}
	m := announcement{at: in.at}
	if numbers := s.numbers(); len(numbers) > 0 && !slices.Contains(s.before.words, "no") {
		// Words that contradict each other are a slip of wording: the result decides.
		direction := s.direction()
		if result, _ := in.resultOf(t, len(t.matches)); direction == 0 {
			direction = max(min(result, 1), -1)
		}
		m.change = direction * numbers[0]
		if len(numbers) > 1 {
			m.opponent = numbers[1]
		}
	}
	t.matches = append(t.matches, m)
}

// implyZeros takes silence about just the matches that are worth nothing as wording.
func (r *report) implyZeros(t *turn) {
	rating, listed := r.rating(t.name)
	at, played := r.lineAt[t.name]
	if !listed || !played || t.unknown || len(t.matches) >= len(r.Lines[at].Results) {
		return
	}
	var all []announcement
	rest := t.matches
	for _, result := range r.Lines[at].Results {
		switch {
		case generate.Change(rating, result) == 0:
			all = append(all, announcement{})
		case len(rest) == 0 || rest[0].change == 0:
			return
		default:
			all, rest = append(all, rest[0]), rest[1:]
		}
	}
	if len(rest) == 0 {
		t.matches = all
	}
}
