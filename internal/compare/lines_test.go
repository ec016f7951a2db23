package compare

import (
	"testing"

	"github.com/google/go-cmp/cmp"
)

func TestExact(t *testing.T) {
	const short, long = "the output ends too early", "the output goes on after it should end"
	for _, tt := range []struct {
		name, want, got string
		difference      *Difference
	}{
		{"equal", "a\nb\n", "a\nb\n", nil},
		{"both empty", "", "", nil},
		{"CRLF", "a\nb\n", "a\r\nb\r\n", nil},
		{"CRLF in the reference", "a\r\n\r\nb\r\n", "a\n\nb\n", nil},
		{"no final newline", "a\nb\n", "a\r\nb", nil},
		{"first of two differences", "a\nb\nc\n", "a\nx\ny\n", &Difference{2, "b", "x", ""}},
		{"trailing space", "a\n", "a \n", &Difference{1, "a", "a ", ""}},
		{"CR within a line", "ab\n", "a\rb\n", &Difference{1, "ab", "a\rb", ""}},
		{"blank line missing", "a\n\nb\n", "a\nb\n", &Difference{2, "\n", "b", ""}},
		{"silence", "a\n", "", &Difference{1, "a", "", "the program printed nothing"}},
		{"cut short", "a\nb\n", "a\n", &Difference{2, "b", "", short}},
		{"extra blank line", "a\n", "a\n\n", &Difference{2, "", "\n", long}},
		{"blank line for silence", "", "\n", &Difference{1, "", "\n", long}},
	} {
		if diff := cmp.Diff(tt.difference, Exact(tt.want, tt.got)); diff != "" {
			t.Errorf("%s (-want +got):\n%s", tt.name, diff)
		}
	}
}

func TestShown(t *testing.T) {
	lines := Lines("a\n\n")
	for i, want := range map[int]string{-1: "", 0: "a", 1: "\n", 2: ""} {
		if got := Shown(lines, i); got != want {
			t.Errorf("line %d is shown as %q, want %q", i, got, want)
		}
	}
}
