package validator

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/umpire/umpire/conformance"
	"github.com/umpire/umpire/internal/compare"
	"github.com/umpire/umpire/internal/text"
)

// DefaultName stands for the comparison that needs no program.
const DefaultName = "default"

const (
	caseSensitive, spaceSensitive = "case_sensitive", "space_change_sensitive"
	absolute, relative, either    = "float_absolute_tolerance", "float_relative_tolerance", "float_tolerance"
)

// A comparison goes token by token.
type comparison struct {
	letterCase, spacing, numbers bool
	absolute, relative           float64
}

// Default returns the default comparison with these flags.
func Default(flags []string) (v Validator, _ error) {
	var c comparison
	known := []string{caseSensitive, spaceSensitive, absolute, relative, either}
	for i := 0; i < len(flags); i++ {
		switch flag := flags[i]; {
		case !slices.Contains(known, flag):
			return v, fmt.Errorf("the default comparison has no flag %.60q; %s", flag, text.OneOf(flag, known))
		case flag == caseSensitive:
			c.letterCase = true
		case flag == spaceSensitive:
			c.spacing = true
		default:
			i++
			tolerance, ok := number(strings.Join(flags[i:min(i+1, len(flags))], ""))
			if !ok || tolerance < 0 {
				return v, fmt.Errorf("%s needs a number after it, as in %[1]s 1e-6", flag)
			}
			c.numbers = true
			if flag != relative {
				c.absolute = tolerance
			}
			if flag != absolute {
				c.relative = tolerance
			}
		}
	}
	return Validator{Name: DefaultName, comparison: &c}, nil
}

// number reads decimal notation alone: nan, inf and hexadecimal are words.
func number(token string) (float64, bool) {
	value, err := strconv.ParseFloat(token, 64)
	return value, err == nil && strings.Trim(token, "0123456789+-.eE") == ""
}

// A scanner goes through a text without splitting it, as an output may have millions of tokens.
type scanner struct {
	text       string
	start, end int
}

const whiteSpace = " \t\n\v\f\r"

func scan(output []byte) *scanner {
	return &scanner{text: strings.ReplaceAll(string(output), "\r\n", "\n")}
}

// next returns a token, which is empty at the end, and the space before it.
func (s *scanner) next() (space, token string) {
	rest := strings.TrimLeft(s.text[s.end:], whiteSpace)
	s.start = len(s.text) - len(rest)
	space, s.end = s.text[s.end:s.start], len(s.text)
	if length := strings.IndexAny(rest, whiteSpace); length >= 0 {
		s.end = s.start + length
	}
	return space, s.text[s.start:s.end]
}

// line returns the number and the text of the line with the last token.
func (s *scanner) line() (int, string) {
	before := strings.Count(s.text[:s.start], "\n")
	return before + 1, compare.Shown(compare.Lines(s.text), before)
}

func (c comparison) judge(answer, output []byte) *conformance.Mismatch {
	for wanted, printed := scan(answer), scan(output); ; {
		wantSpace, want := wanted.next()
		gotSpace, got := printed.next()
		why := c.differs(want, got)
		if why == "" && c.spacing && wantSpace != gotSpace {
			why = fmt.Sprintf("the white space counts: want %.40q, got %.40q", wantSpace, gotSpace)
		}
		switch {
		case why == "" && want == "":
			return nil
		case why == "":
			continue
		case len(output) == 0:
			why = "the program printed nothing"
		}
		m := &conformance.Mismatch{Explanation: why}
		if want != "" {
			_, m.Want = wanted.line()
		}
		if got != "" {
			m.Line, m.Got = printed.line()
		}
		return m
	}
}

// differs says how two tokens differ, or "" if that does not count.
func (c comparison) differs(want, got string) string {
	switch {
	case want == got || !c.letterCase && lower(want) == lower(got):
		return ""
	case got == "":
		return "the output ends too early"
	case want == "":
		return "the output goes on after it should end"
	}
	why := fmt.Sprintf("want %.80q, got %.80q", want, got)
	right, wantsNumber := number(want)
	value, isNumber := number(got)
	if !c.numbers || !wantsNumber || !isNumber {
		return why
	}
	allowed := max(c.absolute, c.relative*math.Abs(right))
	if math.Abs(right-value) <= allowed {
		return ""
	}
	return fmt.Sprintf("%s; this number may be off by %.3g", why, allowed)
}

// lower changes the letters of ASCII alone, as the format does.
func lower(token string) string {
	folded := []byte(token)
	for i, c := range folded {
		if 'A' <= c && c <= 'Z' {
			folded[i] += 'a' - 'A'
		}
	}
	return string(folded)
}
