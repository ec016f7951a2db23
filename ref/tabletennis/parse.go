package tabletennis

import (
	"fmt"
	"io"
	"strings"
)

const (
	maxRating = 1_000_000
	maxBytes  = 128 << 20
)

// Parse reads a tournament of at most 128 MiB, one record to a line:
//
//	COUNT
//	RATING NAME          COUNT times
//	NAME RESULT... 0     any number of times
//	FINISHED!
//
// It accepts UTF-8, UTF-16 with a byte order mark and Windows-1252; LF, CRLF and
// CR; blank lines, tabs and no-break spaces; a plus sign and a typographic minus;
// and any text after FINISHED!. An error is either r's own or a [*ParseError].
func Parse(r io.Reader) (Tournament, error) {
	data, err := io.ReadAll(io.LimitReader(r, maxBytes+1))
	if err != nil {
		return Tournament{}, err
	}
	if len(data) > maxBytes {
		return Tournament{}, &ParseError{Line: 1, Cause: TooLarge, cure: "split it into smaller tournaments"}
	}
	p := parser{unread: plainText(data), line: 1}
	count, err := p.count()
	if err != nil {
		return Tournament{}, err
	}
	players, err := p.players(count)
	if err != nil {
		return Tournament{}, err
	}
	lines, err := p.lines(count)
	if err != nil {
		return Tournament{}, err
	}
	return Tournament{Players: players, Lines: lines}, nil
}

type parser struct {
	unread   string
	consumed int // lines, blank ones too
	line     int // the number of the last line that next returned
}

// next returns the next line that has text, trimmed, or "" at the end.
func (p *parser) next() string {
	for p.unread != "" {
		var text string
		text, p.unread, _ = strings.Cut(p.unread, "\n")
		p.consumed++
		text = strings.TrimSpace(asUTF8(text))
		if text != "" {
			p.line = p.consumed
			return text
		}
	}
	return ""
}

func (p *parser) refuse(cause Cause, cure string, args ...any) error {
	return &ParseError{Line: p.line, Cause: cause, cure: fmt.Sprintf(cure, args...)}
}

func (p *parser) count() (int, error) {
	text := p.next()
	count, ok := integer(text)
	switch {
	case text == "":
		return 0, p.refuse(MissingCount, "it is empty; put that number on the first line")
	case !ok:
		return 0, p.refuse(MissingCount, "found %s; put that number alone on the first line", quote(text))
	case count < 0:
		return 0, p.refuse(WrongCount, "change %s to the number of players", quote(text))
	}
	return count, nil
}

func (p *parser) players(count int) ([]Player, error) {
	var players []Player
	seen := map[string]int{}
	for len(players) < count {
		text := p.next()
		if endsList(text) {
			return nil, p.refuse(WrongCount, "the list ends after %d; correct the count or add the missing players",
				len(players))
		}
		player, err := p.player(text)
		if err != nil {
			return nil, err
		}
		if err := p.once(seen, player.Name); err != nil {
			return nil, err
		}
		players = append(players, player)
	}
	return players, nil
}

// endsList tells what follows the list from a misspelt player.
func endsList(text string) bool {
	first, rest := cutField(text)
	second, _ := cutField(rest)
	return first == "" || first == finished || !isInteger(first) && isInteger(second) && closesWithZero(rest)
}

// continuesList tells a player beyond the count from a misspelt line of results.
func continuesList(text string) bool {
	first, rest := cutField(text)
	second, _ := cutField(rest)
	return isInteger(first) && second != "" && !isInteger(second) && !closesWithZero(rest)
}

func closesWithZero(text string) bool {
	closed := false
	for field := range strings.FieldsSeq(text) {
		n, ok := integer(field)
		closed = ok && n == 0
	}
	return closed
}

func (p *parser) player(text string) (Player, error) {
	field, name := cutField(text)
	rating, ok := integer(field)
	if !ok || rating < 1 || rating > maxRating {
		return Player{}, p.refuse(BadRating, "found %s; write the rating in digits, then the name", quote(field))
	}
	if name == "" {
		return Player{}, p.refuse(MissingName, "write it after the rating")
	}
	if _, surplus := cutField(name); surplus != "" {
		return Player{}, p.refuse(NameWithSpace, "write %s as one word", quote(name))
	}
	return Player{Name: name, Rating: rating}, nil
}

func (p *parser) lines(count int) ([]Line, error) {
	var lines []Line
	seen := map[string]int{}
	for {
		text := p.next()
		name, rest := cutField(text)
		switch {
		case name == finished:
			return lines, nil
		case name == "":
			return nil, p.refuse(MissingFinished, "add it after this line")
		case rest == "" && strings.EqualFold(strings.TrimRight(name, "!."), "FINISHED"):
			return nil, p.refuse(MissingFinished, "write exactly that in place of %s", quote(name))
		case continuesList(text):
			return nil, p.refuse(WrongCount, "it is %d, but here is one more player; correct the count", count)
		}
		results, err := p.results(name, rest)
		if err != nil {
			return nil, err
		}
		if err := p.once(seen, name); err != nil {
			return nil, err
		}
		lines = append(lines, Line{Name: name, Results: results})
	}
}

func (p *parser) results(name, text string) ([]int, error) {
	var results []int
	for text != "" {
		field, rest := cutField(text)
		result, ok := integer(field)
		switch {
		case len(results) == 0 && startsWithLetter(field):
			return nil, p.refuse(NameWithSpace, "write %s as one word, followed by ratings", quote(name+" "+field))
		case !ok || result < -maxRating || result > maxRating:
			return nil, p.refuse(BadRating, "found %s; write the opponent's rating in digits, after a minus for a loss",
				quote(field))
		case result == 0 && rest != "":
			return nil, p.refuse(EarlyZero, "remove it, or start a new line at %s", quote(rest))
		case result == 0:
			return results, nil
		}
		results, text = append(results, result), rest
	}
	return nil, p.refuse(MissingZero, "end the results of %s with 0", quote(name))
}

// once records the line of name in seen, and refuses a name that is there already.
func (p *parser) once(seen map[string]int, name string) error {
	if first, repeated := seen[name]; repeated {
		return p.refuse(RepeatedName, "%s is on line %d too; keep one line for it, or change a name",
			quote(name), first)
	}
	seen[name] = p.line
	return nil
}
