package report

import (
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/umpire/umpire/internal/result"
	"github.com/umpire/umpire/internal/test/rapidtest"
)

// shownPair returns the lines that compare want with got, without their labels.
func shownPair(want, got string) []string {
	var p page
	p.wantAndGot(Evidence{Failure: result.Failure{Want: want, Got: got}})
	for i, line := range p.lines {
		p.lines[i] = line[2+labelWidth:]
	}
	return p.lines
}

func TestWantAndGot(t *testing.T) {
	long := strings.Repeat("x", 5000)
	for _, c := range []struct{ want, got, shown string }{
		{"1507", "1508", "│ 1507\n│ 1508\n     ^"},
		{"a", "a ", "│ a\n│ a␣\n   ^ want the end of the line, got a space"},
		{"a b", "a ", "│ a b\n│ a␣\n    ^ want \"b\", got the end of the line"},
		{"a b", "a\u00a0b", "│ a b\n│ a<U+00A0>b\n   ^ want a space, got U+00A0 no-break space"},
		{"A", "\u0410", "│ A\n│ \u0410\n  ^ want U+0041 latin capital letter a, got U+0410 cyrillic capital letter a"},
		{"0", "O", "│ 0\n│ O\n  ^ want U+0030 digit zero, got U+004F latin capital letter o"},
		{"\u00e9", "e\u0301", "│ \u00e9\n│ e\u0301\n  ^ want U+00E9 latin small letter e with acute, " +
			"got U+0065 latin small letter e + U+0301 combining acute accent"},
		{"卓球\t2", "卓球\t3", "│ 卓球\\t2\n│ 卓球\\t3\n        ^"},
		{"##[2", "##[3", "│ ##\\[2\n│ ##\\[3\n      ^"},
		{"0", `0\xC3\xA9`, "│ 0\n│ 0\\xC3\\xA9\n   ^ want the end of the line, got \"\\\""},
		{"0", `0\xE0`, "│ 0\n│ 0\\xE0\n   ^ want the end of the line, got the byte 0xE0, which is not UTF-8"},
		{`\xE1`, `\xE0`, "│ \\xE1\n│ \\xE0\n  ^ want the byte 0xE1, which is not UTF-8, " +
			"got the byte 0xE0, which is not UTF-8"},
		{"", "(no line)", "(no line)\n│ (no line)"},
		{"\n", "  ", "(a blank line)\n│ ␣␣"},
		{
			long + "2" + long, long + "3",
			"│ …" + long[:30] + "2" + long[:49] + "…\n│ …" + long[:30] + "3\n" + spaces(33) + "^",
		},
	} {
		if shown := strings.Join(shownPair(c.want, c.got), "\n"); shown != c.shown {
			t.Errorf("%.20q and %.20q are shown as\n%s\nwant\n%s", c.want, c.got, shown, c.shown)
		}
	}
}

// awkwardText draws text made of what hides, misleads, or means something to a format.
func awkwardText() *rapid.Generator[string] {
	piece := rapid.OneOf(rapid.StringN(1, 2, -1), rapid.SampledFrom([]string{
		" ", "\t", "\r", "\n", `\t`, "␣", "…", "\u00a0", "<U+00A0>", "\u200b", "\u200d", "\ufe0f", "\u3164", "\u2800",
		"A", "\u0410", "\u0391", "\u00e9", "e", "\u0301", "\xff", `\xFF`, "\xc3", "\ufffd", "\uffff", "\x00", "\x7f",
		"\x1b[2J", "\u009b", "\u0085", "\u2028", "\u202e", "::", "\n::error::x", "##[error]", "##vso[x]", "#", "[", `\`,
		"%0A", ",", "]]>", "<a>", "&", `"`, "'", "\n  ...\n", "\nnot ok 9\n", " # SKIP", "\nBail out!",
		strings.Repeat("x", 120),
	}))
	return rapid.Map(rapid.SliceOfN(piece, 0, 6), func(pieces []string) string { return strings.Join(pieces, "") })
}

// Only printable ASCII is trusted to look different: anything else might be a look-alike.
func TestDifferentLinesVisiblyDiffer(t *testing.T) {
	trusted := func(s string) string {
		return strings.TrimRight(strings.Map(func(r rune) rune {
			if r < ' ' || r > '~' {
				return '?'
			}
			return r
		}, s), " ")
	}
	rapidtest.Check(t, func(t *rapid.T) {
		before, after := awkwardText().Draw(t, "before"), awkwardText().Draw(t, "after")
		want := before + awkwardText().Draw(t, "want") + after
		got := before + awkwardText().Draw(t, "got") + after
		if want == got {
			got += " "
		}
		lines := shownPair(want, got)
		if trusted(lines[0]) != trusted(lines[1]) {
			return
		}
		_, caption, _ := strings.Cut(lines[len(lines)-1], "^ want ")
		if wantName, gotName, _ := strings.Cut(trusted(caption), ", got "); wantName == gotName {
			t.Fatalf("%q and %q look alike:\n%s", want, got, strings.Join(lines, "\n"))
		}
	})
}
