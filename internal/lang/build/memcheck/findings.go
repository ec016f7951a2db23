package memcheck

import (
	"bytes"
	"context"
	"path"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/umpire/umpire/conformance"
	"github.com/umpire/umpire/internal/lists"
	"github.com/umpire/umpire/internal/proc"
	"github.com/umpire/umpire/internal/source"
	"github.com/umpire/umpire/internal/text"
)

// Kind is the Abort of a run in which an error was found. Its Detail is a whole sentence.
const Kind conformance.Kind = "memory-error"

// A finding is one line of the runtime's: see runtime/findings.c.
type finding struct {
	kind   string
	number uint64
	rough  bool
	frames []frame
}

// The kinds of finding that are ours, and not a sanitizer's.
const (
	leak      = "leak"
	moreLeaks = "more"
	errorAt   = "at"
	freedAt   = "freed"
)

type frame struct{ module, offset string }

// A place is a line of source code. Its file is "" unless that is the student's own, and
// its line is 0 if it is not known.
type place struct {
	file string
	line int
}

var (
	sanitizerProcess = text.Pattern(`==\d+==|0x[0-9a-f]+`)
	// warnings are what the sanitizer says of its own affairs, as when it has no /proc.
	warnings = text.Pattern(`==\d+==WARNING: (reading executable name|AddressSanitizer failed to alloc|ASan ).*\n` +
		`(False positive error reports may follow\n.*\n)?`)
	banner = text.Pattern(`(AddressSanitizer:DEADLYSIGNAL\n)?(={65}\n)?\z`)
)

// split parts a run's error output into the program's own and the findings.
func (c *Checker) split(stderr []byte) (own []byte, found []finding) {
	parts := bytes.Split(warnings().ReplaceAll(stderr, nil), []byte("\n"+c.Seal+" "))
	own = parts[0]
	for _, part := range parts[1:] {
		line, rest, _ := bytes.Cut(part, []byte("\n"))
		own = append(banner().ReplaceAll(own, nil), rest...)
		words := strings.Fields(string(line))
		if len(words) < 2 {
			continue
		}
		f := finding{kind: words[0], rough: slices.Contains(words, "rough")}
		f.number, _ = strconv.ParseUint(words[1], 16, 64)
		for _, word := range words[2:] {
			if at := strings.LastIndexByte(word, '+'); at >= 0 {
				f.frames = append(f.frames, frame{word[:at], word[at+1:]})
			}
		}
		found = append(found, f)
	}
	return own, found
}

// exhaustion lists the sanitizer's words for running out of room, which may be its own doing.
var exhaustion = []string{"stack-overflow", "out-of-memory", "allocation-size-too-big"}

func (b *Build) examine(ctx context.Context, o conformance.Outcome) conformance.Outcome {
	var found []finding
	switch o.Stderr, found = b.split(o.Stderr); {
	case len(found) == 0:
	case slices.Contains(exhaustion, found[0].kind):
		o.Abort, o.Detail = conformance.Overlimit, strings.ReplaceAll(found[0].kind, "-", " ")
	default:
		b.mu.Lock()
		defer b.mu.Unlock()
		b.lookUp(ctx, lists.Flat(found, func(f finding) []frame { return f.frames }))
		o.Abort, o.Detail = Kind, describe(found, b.placeOf)
	}
	return o
}

// placeOf returns the innermost line of the student's, or else no place.
func (b *Build) placeOf(f finding) place {
	for i, frame := range f.frames {
		places := b.lines[frame]
		if at := slices.IndexFunc(places, func(p place) bool { return p.file != "" && p.line > 0 }); at >= 0 {
			return places[at]
		}
		// The first frame is the allocator's. After any other that we did not compile, the student's may be missing.
		if f.rough && i > 0 && (len(places) == 0 || places[0].line == 0) {
			break
		}
	}
	return place{}
}

// lookUp adds the frames that are new to the lines. It reads the student's program, so it works in a box.
func (b *Build) lookUp(ctx context.Context, frames []frame) {
	for _, module := range b.Modules {
		var wanted []frame
		for _, f := range frames {
			if f.module == path.Base(module) && b.lines[f] == nil {
				wanted = lists.Add(wanted, f)
			}
		}
		if len(wanted) == 0 {
			continue
		}
		offsets := lists.Map(wanted, func(f frame) string { return f.offset + "\n" })
		result, err := b.Pooled.Pool.Run(ctx, proc.Spec{
			Argv:   []string{b.addr2line, "--addresses", "--inlines", "--exe", module},
			Stdin:  []byte(strings.Join(offsets, "")),
			Limits: proc.Limits{Time: lookUpTime, Memory: 1 << 30},
		})
		answers := address().Split(string(result.Stdout), -1)[1:]
		if err != nil || len(answers) != len(wanted) {
			continue // the sentence is true without a line
		}
		for i, f := range wanted {
			b.lines[f] = lists.Map(text.Lines(answers[i]), b.parsePlace)
		}
	}
}

const lookUpTime = 20 * time.Second

var (
	address     = text.Pattern(`(?m)^0x[0-9a-f]+\n`)
	fileAndLine = text.Pattern(`^(.*):(\d+)( \(discriminator \d+\))?$`)
)

func (b *Build) parsePlace(answer string) (p place) {
	parts := fileAndLine().FindStringSubmatch(answer)
	if parts == nil {
		return p
	}
	p.line, _ = strconv.Atoi(parts[2])
	// The folders above these two may be links, which a compiler follows.
	_, file, _ := strings.Cut(path.Clean(parts[1]), path.Base(path.Dir(b.Root))+"/"+path.Base(b.Root)+"/")
	own := func(f source.File) bool { return f.Path == file && !b.Request.Untouched(f) }
	if slices.ContainsFunc(b.Request.Tree.Files, own) {
		p.file = file
	}
	return p
}
