package pages

import (
	"strings"
	"testing"

	"github.com/umpire/umpire/internal/result"
)

// sketch writes rows as "want|got", after ">" for the fault and "~" for another difference.
func sketch(rows []row) string {
	write := func(s side) string {
		text := s.Instead
		for _, p := range s.Pieces {
			if p.Marked {
				p.Text = "[" + p.Text + "]"
			}
			text += p.Text
		}
		return text
	}
	var all []string
	for _, r := range rows {
		all = append(all, map[string]string{"fault": ">", "other": "~"}[r.Kind]+write(r.Want)+"|"+write(r.Got))
	}
	return strings.Join(all, ", ")
}

func TestDifference(t *testing.T) {
	for _, c := range []struct {
		name, expected, output string
		line                   int
		want, got, rows        string
		inexact                bool
	}{
		{
			name:     "a number",
			expected: "a\nx 18 y\n",
			output:   "a\r\nx 17 y\r\n",
			line:     2,
			want:     "x 18 y",
			got:      "x 17 y",
			rows:     "a|a, >x [18] y|x [17] y",
		},
		{
			name:     "after a prompt",
			expected: "x 1\nb\n",
			output:   "hi\nx 2\nB\n",
			line:     2,
			want:     "x 1",
			got:      "x 2",
			rows:     "~|hi, >x [1]|x [2], ~b|B",
		},
		{
			name:     "another space",
			expected: "a b\n",
			output:   "a\u00a0b\n",
			line:     1,
			want:     "a b",
			got:      "a\u00a0b",
			rows:     ">a[␣]b|a[<U+00A0>]b",
		},
		{
			name:     "a trailing space",
			expected: "a b\n",
			output:   "a b \n",
			line:     1,
			want:     "a b",
			got:      "a b ",
			rows:     ">a b|a b[␣]",
		},
		{name: "a missing line", expected: "a\nb\n", output: "a\n", line: 2, want: "b", rows: "a|a, >[b]|no line"},
		{
			name:     "an extra line",
			expected: "a\n",
			output:   "a\n\n",
			line:     2,
			got:      "\n",
			rows:     "a|a, >no line|a blank line",
		},
		{
			name:     "a repeated line",
			expected: "x\nx\nx\n",
			output:   "x\ny\nx\n",
			line:     2,
			want:     "x",
			got:      "y",
			rows:     "x|x, >[x]|[y], x|x",
		},
		{
			name: "part of a line", expected: "x 1\n", output: "x 2\n", line: 1, want: "1", got: "2", rows: ">x 1|x 2",
			inexact: true,
		},
		{name: "a crash", expected: "a\nb\n", output: "a\n", rows: "a|a, ~b|", inexact: true},
		{
			name: "a line past what was kept", expected: "a\n", output: "a\n", line: 900, want: "x", got: "y",
			rows: "a|a", inexact: true,
		},
	} {
		t.Run(c.name, func(t *testing.T) {
			d, exact := compare(&result.Failure{
				Expected: c.expected, Output: c.output, Line: c.line, Want: c.want, Got: c.got,
			})
			if got := sketch(d.Open); got != c.rows || exact == c.inexact {
				t.Errorf("got %q (exact: %v), want %q", got, exact, c.rows)
			}
		})
	}
}

func TestLongOutputIsFoldedRoundTheFault(t *testing.T) {
	d, _ := compare(&result.Failure{
		Expected: numbered(1, 1000), Output: numbered(1, 499) + "oops\n" + numbered(501, 1000), Line: 500,
		Want: "line 500", Got: "oops",
	})
	if len(d.Open) > 12 || d.Open[len(d.Open)/2].Kind != "fault" {
		t.Errorf("shown at once: %s", sketch(d.Open))
	}
	if n := d.DroppedBefore + len(d.Before) + len(d.Open) + len(d.After) + d.DroppedAfter; n != 1000 {
		t.Errorf("%d of 1000 lines are accounted for", n)
	}
}
