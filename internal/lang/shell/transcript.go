package shell

import (
	"bytes"
	"cmp"
	"encoding/hex"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/umpire/umpire/internal/text"
)

// A Transcript is what a program did in a case. Written down, the program's own bytes are
// indented, so that they cannot pass for our words:
//
//	$ ./program in.txt out.bin
//	  what it printed
//	standard error:
//	  a warning
//	exit status 1
//	file out.bin in hex:
//	  03 61
//	removed in.txt
type Transcript struct {
	// Runs end early if one of them crashed or was stopped.
	Runs []Run
	// Changes are sorted by name.
	Changes []Change
	// Plain says that nothing is known but what the runs printed together, which the first has.
	Plain bool
}

// A Run is what one run of the program did.
type Run struct {
	Stdout, Stderr []byte
	Exit           int
	// Threw describes the uncaught exception that ended the run, if that may have been meant.
	Threw string
}

// A Change is something in the folder that is not as the case alone would have left it.
type Change struct {
	Name string
	Kind Kind
	// Data is the content of a File.
	Data []byte
	// Changed says that a File was there before the program wrote it.
	Changed bool
}

// A Kind says what a name has become.
type Kind string

// The kinds, as transcripts spell them.
const (
	File    Kind = "file"
	Folder  Kind = "folder"
	Link    Kind = "link"
	Special Kind = "special"
	Removed Kind = "removed"
)

// Uncaught begins the line that tells what a run Threw.
const Uncaught = "uncaught "

const (
	indent     = "  "
	unended    = "(no newline at the end)"
	changed    = "changed "
	inHex      = " in hex"
	outputHead = "output"
	errorsHead = "standard error"
	exitHead   = "exit status "
	hexPerLine = 16
)

// IsText reports whether bytes are UTF-8 with no control characters but those of lines, tabs and colours.
func IsText(data []byte) bool {
	for i, c := range data {
		crlf := c == '\r' && i+1 < len(data) && data[i+1] == '\n'
		if (c < ' ' || c == 0x7f) && c != '\n' && c != '\t' && c != 0x1b && !crlf {
			return false
		}
	}
	return utf8.Valid(data)
}

// Bytes writes down what a program did in c.
func (t Transcript) Bytes(c Case) []byte {
	if t.Plain {
		return t.Runs[0].Stdout
	}
	var b bytes.Buffer
	for i, step := range c.Runs()[:len(t.Runs)] {
		run := t.Runs[i]
		b.WriteString("$ " + step.Command(Program) + "\n")
		writeBlock(&b, outputHead, run.Stdout)
		if len(run.Stderr) > 0 {
			writeBlock(&b, errorsHead, run.Stderr)
		}
		if run.Threw != "" {
			b.WriteString(Uncaught + strconv.Quote(run.Threw) + "\n")
		}
		if run.Exit != 0 {
			b.WriteString(exitHead + strconv.Itoa(run.Exit) + "\n")
		}
	}
	for _, change := range t.Changes {
		head := string(change.Kind) + " " + change.Name
		if Quote(change.Name) != change.Name || strings.Contains(change.Name, ":") {
			head = string(change.Kind) + " " + strconv.Quote(change.Name)
		}
		if change.Changed {
			head = changed + head
		}
		if change.Kind == File {
			writeBlock(&b, head, change.Data)
		} else {
			b.WriteString(head + "\n")
		}
	}
	return b.Bytes()
}

// StartedBy names the program in a transcript as its author would start it.
func StartedBy(start string, transcript []byte) []byte {
	return bytes.ReplaceAll(append([]byte("\n"), transcript...), []byte("\n$ "+Program), []byte("\n$ "+start))[1:]
}

func writeBlock(b *bytes.Buffer, head string, data []byte) {
	if !IsText(data) {
		b.WriteString(head + inHex + ":\n")
		for row := range slices.Chunk(data, hexPerLine) {
			fmt.Fprintf(b, indent+"% x\n", row)
		}
		return
	}
	if head != outputHead {
		b.WriteString(head + ":\n")
	}
	for line := range bytes.Lines(data) {
		b.WriteString(indent)
		b.Write(line)
	}
	if len(data) > 0 && data[len(data)-1] != '\n' {
		b.WriteString("\n" + unended + "\n")
	}
}

var changeHead = text.Pattern(`^(file|folder|link|special|removed) ("(?:[^"\\]|\\.)*"|[^"].*)$`)

// Read reads what a program did in c. An output that is no transcript is taken for plain output.
func Read(c Case, output []byte) (Transcript, error) {
	runs := len(c.Runs())
	if !bytes.HasPrefix(output, []byte("$ "+Program)) {
		t := Transcript{Runs: make([]Run, runs), Plain: true}
		t.Runs[0].Stdout = output
		return t, nil
	}
	var t Transcript
	var block *[]byte
	var number int
	var hexed bool
	for line := range bytes.Lines(output) {
		number++
		body, indented := bytes.CutPrefix(line, []byte(indent))
		var err error
		switch words := bytes.TrimSpace(line); {
		case !indented && string(words) == unended && block != nil:
			*block = bytes.TrimSuffix(*block, []byte("\n"))
		case !indented && bytes.HasPrefix(words, []byte("$ ")): // its arguments may be any words, ours too
			t.Runs = append(t.Runs, Run{})
			block, hexed = &t.Runs[len(t.Runs)-1].Stdout, false
		case !indented && len(words) > 0:
			var head string
			head, hexed = strings.CutSuffix(strings.TrimSuffix(string(words), ":"), inHex)
			block, err = t.begin(head)
		case block == nil && len(words) > 0:
			err = errors.New("this belongs to no output and no file; put it after a line that starts with $ or file")
		case block == nil:
		case hexed:
			*block, err = hex.AppendDecode(*block, bytes.Join(bytes.Fields(body), nil))
		default:
			*block = append(*block, body...)
		}
		if err != nil {
			return t, fmt.Errorf("line %d: %w", number, err)
		}
	}
	// Only the answer to some other case can have more.
	t.Runs = t.Runs[:min(len(t.Runs), runs)]
	slices.SortStableFunc(t.Changes, func(a, b Change) int { return cmp.Compare(a.Name, b.Name) })
	return t, nil
}

// begin takes one of our own lines, and returns where the indented lines after it belong.
func (t *Transcript) begin(head string) (block *[]byte, err error) {
	run := &t.Runs[len(t.Runs)-1]
	head, existed := strings.CutPrefix(head, changed)
	switch status, exits := strings.CutPrefix(head, exitHead); {
	case head == outputHead:
		return &run.Stdout, nil
	case head == errorsHead:
		return &run.Stderr, nil
	case strings.HasPrefix(head, Uncaught):
		if run.Threw, err = strconv.Unquote(head[len(Uncaught):]); err == nil {
			return nil, nil
		}
	case exits:
		if run.Exit, err = strconv.Atoi(status); err == nil {
			return nil, nil
		}
	case changeHead().MatchString(head):
		kind, name, _ := strings.Cut(head, " ")
		if unquoted, err := strconv.Unquote(name); err == nil {
			name = unquoted
		}
		t.Changes = append(t.Changes, Change{Name: name, Kind: Kind(kind), Changed: existed})
		return &t.Changes[len(t.Changes)-1].Data, nil
	}
	return nil, fmt.Errorf("%.60q is not understood; indent what the program prints by two spaces, "+
		"and compare with what `umpire ref` prints", head)
}
