package fuzz

import (
	"bytes"
	"testing"

	"github.com/umpire/umpire/internal/lang/shell"
)

// FuzzShellLines checks that whatever parses as runs is written as lines that parse to the same.
func FuzzShellLines(f *testing.F) {
	f.Add([]byte("printf 'a\\000%%' > 'd/x y'\ncat <<'E' | ./program -x $'\\t' \"b\"\n1\nE\n" +
		"mkdir -p e; ./program < /dev/null"))
	f.Fuzz(func(t *testing.T, lines []byte) {
		c, err := shell.Parse(lines)
		if err != nil {
			return
		}
		written := c.Lines(shell.Program)
		if again, err := shell.Parse([]byte(written)); err != nil || again.Lines(shell.Program) != written {
			t.Fatalf("%q came back as %q, %v", written, again.Lines(shell.Program), err)
		}
	})
}

// FuzzTranscript checks that whatever is read as a transcript is written as one that reads the same.
func FuzzTranscript(f *testing.F) {
	f.Add([]byte("$ ./program\n  a\n(no newline at the end)\nexit status 1\n" +
		"file \"a b\" in hex:\n  00 ff\nremoved c\n"))
	c := shell.Case{{}, {}}
	f.Fuzz(func(t *testing.T, output []byte) {
		transcript, err := shell.Read(c, output)
		if err != nil {
			return
		}
		written := transcript.Bytes(c)
		if again, err := shell.Read(c, written); err != nil || !bytes.Equal(again.Bytes(c), written) {
			t.Fatalf("%q came back as %q, %v", written, again.Bytes(c), err)
		}
	})
}
