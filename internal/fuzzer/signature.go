package fuzzer

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/umpire/umpire/conformance"
	"github.com/umpire/umpire/internal/proc"
	"github.com/umpire/umpire/internal/text"
)

// signatureOf returns the zero Signature for an outcome that is no finding.
func (c testCase) signatureOf(o conformance.Outcome, strict bool) Signature {
	switch {
	case o.Abort == conformance.Crash:
		return crashSignature(o)
	case o.Abort == conformance.Overlimit:
		return Signature{Kind: o.Abort, What: gist(o.Detail)}
	case o.Abort != "":
		return Signature{Kind: o.Abort}
	case strict && c.origin == invalid && o.Exit == 0:
		return Signature{Kind: Accepted, What: c.defect}
	case strict && c.origin == valid && o.Exit != 0:
		return Signature{Kind: Refused, What: fmt.Sprint("exit status ", o.Exit)}
	}
	return Signature{}
}

// stray matches what a sanitizer calls an access out of bounds, which depends on where that happens to land.
var stray = text.Pattern(`^AddressSanitizer: (?:.*-(?:overflow|underflow|overlap)|unknown-crash|SEGV)$|out of bounds`)

// is reports whether two signatures are those of one fault.
func (s Signature) is(t Signature) bool {
	return s == t || s.Place != "" && s.Place == t.Place && stray().MatchString(s.What) && stray().MatchString(t.What)
}

// A dialect is the way one runtime reports a crash.
type dialect struct {
	what func() *regexp.Regexp // its first group names the exception
	// frame matches a stack frame; its groups are the file and the line.
	frame func() *regexp.Regexp
	// library, if set, matches the frames that are not the program's own.
	library func() *regexp.Regexp
	// innermostLast is for reports that end with the place of the crash.
	innermostLast bool
}

var (
	cFrame   = text.Pattern(`(?m)^(?:\s+#\d+ .* |\S+: )?(\S+?):(\d+)(?::\d+)?(?:$|: .*(?:Assertion|runtime error))`)
	cLibrary = text.Pattern(proc.CLibraryFrame)
	// values matches what is left of them in the words for undefined behaviour.
	values = text.Pattern(` -?\d+| of(?: type)?$`)
)

var dialects = []dialect{
	{ // Java and the other JVM languages
		what:    text.Pattern(`Exception in thread ".*?" ([\w.$]+)`),
		frame:   text.Pattern(`(?m)^\s+at \S+\(([^():]+):(\d+)\)`),
		library: text.Pattern(`at (?:java|javax|jdk|sun|kotlin|scala)\.`),
	},
	{ // Python, whose last traceback is the one that was not caught
		what:          text.Pattern(`(?s).*\n  File "[^\n]*\n(?: [^\n]*\n)*([A-Za-z_][\w.]*)`),
		frame:         text.Pattern(`(?m)^  File "(.*)", line (\d+)`),
		library:       text.Pattern(`[/\\](?:lib(?:64)?/python[\d.]*|Lib)[/\\]|"<frozen`),
		innermostLast: true,
	},
	{ // Rust
		what:  text.Pattern(`thread '.*'.* (panic)ked at `),
		frame: text.Pattern(`panicked at (?:'.*', )?(.+?):(\d+):\d+`),
	},
	{what: text.Pattern(`(memory allocation) of \d+ bytes failed`)},
	{ // Go
		what:    text.Pattern(`(?m)^(panic: runtime error: [a-z ]*[a-z]|panic\b|fatal error: [a-z ]*[a-z])`),
		frame:   text.Pattern(`(?m)^.*\n\t(.+\.go):(\d+)`),
		library: text.Pattern(`^(?:panic\(|(?:runtime|internal|bufio|bytes|strings|strconv|slices|regexp)[./])`),
	},
	// The next two may be followed by a sanitizer's frames, and say more than it does.
	{what: text.Pattern(`: (Assertion) .* failed`), frame: cFrame, library: cLibrary},
	{
		what:  text.Pattern(`(?:after throwing an instance of '|uncaught exception of type )((?:\w|::)+)`),
		frame: cFrame, library: cLibrary,
	},
	{
		what:  text.Pattern(`(?:ERROR|WARNING): (\w+Sanitizer: (?:attempting )?[\w-]+)`),
		frame: cFrame, library: cLibrary,
	},
	{ // undefined behaviour, which a program may outlive
		what:  text.Pattern(`:\d+:\d+: (runtime error: (?:index \S+ out of bounds|[a-z -]*[a-z]))`),
		frame: cFrame, library: cLibrary,
	},
	{ // .NET
		what:  text.Pattern(`Unhandled [eE]xception[.:]\s+([\w.]+)`),
		frame: text.Pattern(`(?m)^\s+at .* in (.+):line (\d+)`),
	},
	{ // Ruby
		what:  text.Pattern(`(?m)^.+:\d+:in .* \(([A-Z][\w:]*)\)$`),
		frame: text.Pattern(`(\S+\.rb):(\d+):in `),
	},
	{ // JavaScript
		what:    text.Pattern(`(?ms)^(\w*Error)\b.*^\s+at `),
		frame:   text.Pattern(`(?m)^\s+at (?:.*\()?(.+?):(\d+):\d+`),
		library: text.Pattern(`\bnode:|node_modules|umpire-preload|<anonymous>:`),
	},
}

// exhaustion matches the crashes that strike wherever the stack or the heap happens to end.
var exhaustion = text.Pattern(`(?i)stack[ -]?overflow|RecursionError|SystemStackError|MemoryError|` +
	`out ?of ?memory`)

// endlessCalls is such a crash of JavaScript, which its name does not show.
var endlessCalls = text.Pattern(`^RangeError: Maximum call stack`)

func crashSignature(o conformance.Outcome) Signature {
	report := strings.ReplaceAll(string(o.Stderr), "\r\n", "\n") + "\n" + o.Detail
	for _, d := range dialects {
		match := d.what().FindStringSubmatchIndex(report)
		if match == nil {
			continue
		}
		s := Signature{Kind: conformance.Crash, What: report[match[2]:match[3]]}
		if strings.HasPrefix(s.What, "runtime error") {
			s.What = values().ReplaceAllString(s.What, "")
		}
		if !exhaustion().MatchString(s.What) && !endlessCalls().MatchString(o.Detail) {
			// What the program logged before its crash may hold frames too.
			s.Place = d.place(report[strings.LastIndexByte(report[:match[0]], '\n')+1:])
		}
		return s
	}
	return Signature{Kind: conformance.Crash, What: gist(o.Detail)}
}

// place is the innermost frame of the program's own. It has no folder, which may be a temporary one.
func (d dialect) place(report string) string {
	if d.frame == nil {
		return ""
	}
	frames := d.frame().FindAllStringSubmatch(report, -1)
	if d.innermostLast {
		slices.Reverse(frames)
	}
	for _, frame := range frames {
		if d.library == nil || !d.library().MatchString(frame[0]) {
			file := frame[1]
			return file[strings.LastIndexAny(file, `/\`)+1:] + ":" + frame[2]
		}
	}
	return ""
}

var address = text.Pattern(`\b0x[0-9a-f]+\b`)

// gist drops the message and the addresses from an outcome's Detail.
func gist(detail string) string {
	detail, _, _ = strings.Cut(detail, "\n")
	detail, _, _ = strings.Cut(detail, ": ")
	return address().ReplaceAllString(detail, "0x...")
}
