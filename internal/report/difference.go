package report

import (
	"encoding/hex"
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/runenames"

	"github.com/umpire/umpire/internal/text"
)

// Lines longer than proseWidth are cut to this many characters round their first difference.
const (
	windowBefore = 30
	windowAfter  = 50
)

// A difference is two lines, split where they first differ.
type difference struct {
	common    string
	want, got string
}

func differ(want, got string) difference {
	if w, g := withBytes(want), withBytes(got); w != g {
		want, got = w, g
	}
	at := 0
	for at < len(want) && firstCharacter(want[at:]) == firstCharacter(got[at:]) {
		at += len(firstCharacter(want[at:]))
	}
	return difference{common: want[:at], want: want[at:], got: got[at:]}
}

// spelledByte is how a result holds a byte that is not UTF-8.
var spelledByte = text.Pattern(`\\x[89A-F][0-9A-F]`)

// withBytes puts such bytes back, so that none is taken for a backslash that was printed.
func withBytes(line string) string {
	raw := spelledByte().ReplaceAllStringFunc(line, func(spelled string) string {
		b, _ := hex.DecodeString(spelled[2:]) // the pattern admits only digits
		return string(b)
	})
	if text.Valid([]byte(raw)) != line {
		return line // they make a character, so it was the program that spelled them
	}
	return raw
}

// firstCharacter returns the first code point of s with its accents, or one invalid byte.
func firstCharacter(s string) string {
	const mostAccents = 3
	_, end := utf8.DecodeRuneInString(s)
	for range mostAccents {
		r, size := utf8.DecodeRuneInString(s[end:])
		if !unicode.Is(unicode.Mn, r) {
			break
		}
		end += size
	}
	return s[:end]
}

// window cuts long lines down to the neighbourhood of the difference.
func (d difference) window() difference {
	length := utf8.RuneCountInString
	if length(d.common)+max(length(d.want), length(d.got)) <= proseWidth {
		return d
	}
	if surplus := length(d.common) - windowBefore; surplus > 1 {
		d.common = "…" + d.common[offset(d.common, surplus):]
	}
	for _, rest := range []*string{&d.want, &d.got} {
		if length(*rest) > windowAfter+1 {
			*rest = (*rest)[:offset(*rest, windowAfter)] + "…"
		}
	}
	return d
}

// offset returns where code point n of s starts.
func offset(s string, n int) int {
	for at := range s {
		if n == 0 {
			return at
		}
		n--
	}
	return len(s)
}

// caption names the first characters that differ, unless anyone can tell them apart.
func (d difference) caption() string {
	want, got := firstCharacter(d.want), firstCharacter(d.got)
	if want == got || unmistakable(want) && unmistakable(got) && !lookAlike(want, got) {
		return ""
	}
	return "want " + characterName(want, got) + ", got " + characterName(got, want)
}

func unmistakable(c string) bool { return len(c) == 1 && c[0] > ' ' && c[0] <= '~' }

func lookAlike(a, b string) bool {
	return slices.ContainsFunc([]string{"Il1|", "O0", "'`"}, func(alike string) bool {
		return strings.Contains(alike, a) && strings.Contains(alike, b)
	})
}

// characterName says as much of c as it takes to tell it from other.
func characterName(c, other string) string {
	switch {
	case c == "":
		return "the end of the line"
	case c == " ":
		return "a space"
	case c == "\t":
		return "a tab"
	case c == "\r":
		return "a carriage return"
	case unmistakable(c) && strings.TrimSpace(other) == "":
		return `"` + c + `"`
	case !utf8.ValidString(c):
		return fmt.Sprintf("the byte 0x%02X, which is not UTF-8", c[0])
	}
	var names []string
	for _, r := range c {
		names = append(names, fmt.Sprintf("%U %s", r, strings.ToLower(runenames.Name(r))))
	}
	return strings.TrimSpace(strings.Join(names, " + "))
}

// Window cuts two long lines down to the neighbourhood of their first difference.
func Window(want, got string) (string, string) {
	d := differ(want, got).window()
	return d.common + d.want, d.common + d.got
}

// bothHaveText reports whether want and got, as a result holds them, are both lines with text.
func bothHaveText(want, got string) bool {
	return want != "" && want != "\n" && got != "" && got != "\n"
}

// wantAndGot writes the two lines one above the other, and marks where they first differ.
func (p *page) wantAndGot(f Evidence) {
	// A short value is taken in at a glance.
	const glance = 8
	want, got := f.Want, f.Got
	if !bothHaveText(want, got) {
		p.loneLine("want", green, want)
		p.loneLine("got", red, got)
		return
	}
	d := differ(want, got).window()
	p.splitLine("want", green, d.common, d.want)
	p.splitLine("got", red, d.common, d.got)
	if want != got && (!f.Calls || f.Caption() != "" || width(d.common) >= glance) {
		indent := width(inert(gutter + text.Visible(d.common)))
		p.field("", span{plain, spaces(indent)}, span{red, "^"}, span{plain, " " + f.Caption()})
	}
}

// loneLine writes a line that has none to be compared with. Our words stand without
// the gutter, so that no output can pass for them.
func (p *page) loneLine(label string, s style, line string) {
	switch line {
	case "":
		p.field(label, span{s, "(no line)"})
	case "\n":
		p.field(label, span{s, "(a blank line)"})
	default:
		p.splitLine(label, s, "", difference{want: line}.window().want)
	}
}

// splitLine writes a line whose rest is in colour.
func (p *page) splitLine(label string, s style, common, rest string) {
	// Whether a space is marked depends on what follows it, so the line is split afterwards.
	shown := text.Visible(common + rest)
	at := offset(shown, utf8.RuneCountInString(text.Visible(common)))
	p.field(label, span{faint, gutter}, span{plain, shown[:at]}, span{s, shown[at:]})
}
