package proc_test

import (
	"bytes"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/umpire/umpire/internal/proc"
	"github.com/umpire/umpire/internal/test/testenv"
)

func numberedLines(n int) (lines []byte) {
	for i := range n {
		lines = fmt.Appendln(lines, i)
	}
	return lines
}

func wantEcho(t testing.TB, s proc.Spec, input []byte) {
	t.Helper()
	s.Stdin, s.Paced = input, true
	if r := run(t, s); r.Abort != "" || !bytes.Equal(r.Stdout, input) {
		t.Errorf("%d of %d bytes came back: %.80q %s %.300s", len(r.Stdout), len(input), r.Stdout, r.Detail, r.Stderr)
	}
}

func TestPacedGivesOneLineToEachRead(t *testing.T) {
	t.Parallel()
	for name, wait := range map[string]string{
		"blocking": "pass",
		"slow":     "time.sleep(0.02)",
		"select":   "select.select([0], [], [])",
		"spinning": "while not select.select([0], [], [], 0)[0]: pass",
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			wantEcho(t, python(t, `
import os, select, time
while True:
    `+wait+`
    data = os.read(0, 4096)
    if not data: break
    os.write(1, data.splitlines(True)[0])`), append(numberedLines(5), "\nno line end"...))
		})
	}
}

func TestPacedLosesNothingToShortReadsOrLongLines(t *testing.T) {
	t.Parallel()
	wantEcho(t, shell(`while read -r line; do echo "$line"; done`), numberedLines(100))
	wantEcho(t, shell("cat"), []byte("a\n"+strings.Repeat("b", 200_000)+"\nc\n"))
	wantEcho(t, shell("cat"), nil)
}

func TestPacedSuitsANewScannerForEachLine(t *testing.T) {
	t.Parallel()
	source := write(t, "Echo.java", `
public class Echo {
    public static void main(String[] args) {
        for (java.util.Scanner in; (in = new java.util.Scanner(System.in)).hasNextLine(); ) {
            System.out.println(in.nextLine());
        }
    }
}`, 0o600)
	wantEcho(t, proc.Spec{Argv: []string{testenv.Need(t, "java"), source}, Limits: proc.Limits{Time: time.Minute}},
		numberedLines(500))
}

func TestWaitingForPacedInputIsNotCounted(t *testing.T) {
	t.Parallel()
	wantEcho(t, proc.Spec{Argv: []string{"cat"}, Limits: proc.Limits{Time: 200 * time.Millisecond}},
		numberedLines(3000))
}

// BenchmarkPacedLine measures one line.
func BenchmarkPacedLine(b *testing.B) {
	wantEcho(b, proc.Spec{Argv: []string{"cat"}, Limits: proc.Limits{Time: time.Minute}}, numberedLines(b.N))
}
