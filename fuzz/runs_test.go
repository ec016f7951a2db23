package fuzz

import (
	"bytes"
	"slices"
	"testing"

	"github.com/umpire/umpire/internal/lang/shell"
	"github.com/umpire/umpire/internal/lang/suite"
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

// FuzzTestResults checks that whatever is read as the results of unit tests is written so that it reads the same.
func FuzzTestResults(f *testing.F) {
	f.Add([]byte("passed test_a.py::test_b\nfailed StackTest.pop[1]\n    expected: <1>\n\n    but was: <2>\n"))
	f.Fuzz(func(t *testing.T, output []byte) {
		written := suite.Write(suite.Read(output))
		results := suite.Read(written)
		if again := suite.Read(suite.Write(results)); !slices.Equal(results, again) {
			t.Fatalf("%q came back as %q", results, again)
		}
		for _, r := range results {
			suite.Parts(r.ID)
			suite.ReadPicks(output).Take(r.ID)
			r.WithoutPlace()
		}
	})
}
