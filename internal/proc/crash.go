package proc

import (
	"path"
	"regexp"
	"strings"
	"sync"
	"unicode"
)

const maxDetail = 200 // characters, before the place

// Crashed reports whether a program that ended with this status and error output
// crashed, and if so says how in one line. A plain non-zero status is no crash, and
// nor is anything with status 0: a program may print the trace of an error it handled.
func Crashed(exit int, stderr []byte) (detail string, ok bool) {
	if exit == 0 {
		return "", false
	}
	if len(stderr) > 0 {
		text := strings.ReplaceAll(string(stderr), "\r\n", "\n")
		for _, t := range traces() {
			if detail, ok := t.find(text); ok {
				return detail, true
			}
		}
	}
	return fatalStatus(exit)
}

// A trace is how one runtime reports a crash.
type trace struct {
	// report matches the whole report. Its groups named "what" describe the crash. One named
	// "frames" narrows the search for the place.
	report *regexp.Regexp
	// frame matches a file and a line number within the report.
	frame *regexp.Regexp
	// library matches the frames that are not the program's own.
	library       *regexp.Regexp
	innermostLast bool
}

// CLibraryFrame matches the frames in a sanitizer's report that are its own, or the C or C++ library's.
const CLibraryFrame = `sanitizer|compiler-rt|/sysdeps/|/csu/|/usr/(?:include|lib|bin)|libstdc\+\+|<stdin>|` +
	` (?:\./)?(?:nptl|stdlib|assert|libio|string|stdio-common|malloc|misc|debug)/`

var traces = sync.OnceValue(func() []trace {
	re := func(pattern string) *regexp.Regexp { return regexp.MustCompile("(?m)" + pattern) }
	// The toolchain may run a.js under the name a.js.as.cjs.
	nodeFrame := re(`^ +at (?:.*\()?(.+?)(?:\.as\.[cm]js)?:(\d+):\d+`)
	nodeLibrary := re(`node:|node_modules|umpire-preload|<anonymous>:`)
	return []trace{
		{ // Java, whose report may follow a prompt on the same line. A static initialiser's error only wraps another.
			report: re(`Exception in thread "[^"\n]*" ` +
				`(?:java\.lang\.ExceptionInInitializerError\n(?:\t.*\n)*Caused by: )?` +
				`(?P<frames>(?P<what>[\pL\pN_$.]+(?::.*)?)$(?s:.*))`),
			frame:   re(`^\tat .*\(([^():\n]+):(\d+)\)`),
			library: re(`^\tat (?:java|javax|jdk|sun|umpire)\.`),
		},
		{ // Java, out of memory for even the report
			report: re(`Exception: (?P<what>java\.lang\.\w+) thrown from the UncaughtExceptionHandler`),
		},
		{ // Python: the last of a chain of exceptions
			report:  re(`(?s:.*)Traceback \(most recent call last\):\n(?:[ \t].*\n)+(?P<what>\S.*)`),
			frame:   re(`^  File "(.+)", line (\d+)`),
			library: re(`(?i)[/\\]lib[/\\]python|<frozen `), innermostLast: true,
		},
		{ // Go
			report:  re(`(?P<what>(?:panic|fatal error): .*)\n(?s:.*)^goroutine \d+ (?s:.*)`),
			frame:   re(`^\t(.+\.go):(\d+)`),
			library: re(`/src/(?:runtime|internal)/`),
		},
		{ // Rust
			report: re(`thread '.*'(?: \(\d+\))? (?P<what>panicked) at (?:'(?P<what>.*)(?:', |\n(?s:.*?)', ))?` +
				`.*:\d+:\d+(?::\n(?P<what>.*))?`),
			frame:   re(`(?:panicked at |', )([^'\n]+\.rs):(\d+)`),
			library: re(`/rustc/|library/(?:core|std|alloc)/`),
		},
		{report: re(`(?P<what>memory allocation of \d+ bytes failed)$`)},
		{report: re(`^fatal runtime error: (?P<what>.*?)(?:, aborting)?$`)}, // Rust's stack overflow
		{
			report: re(`(?P<what>terminate called (?:after throwing|without|recursively).*)(?:\n +what\(\): ` +
				`+(?P<what>.*))?`),
		},
		{report: re(`libc\+\+abi(?:\.dylib)?: (?P<what>terminating.*)`)},
		{report: re(`\S+:\d+: .*: (?P<what>Assertion .* failed)\.$`), frame: re(`^(\S+?):(\d+):`)},
		{ // the sanitizers, which may also report the abort that follows one of the above
			report: re(`==\d+== ?(?:ERROR|WARNING): (?P<what>\w+Sanitizer: (?:detected memory leaks|` +
				`(?:attempting )?[\w-]+))(?s:.*)`),
			frame:   re(`^ +#\d+ .* (\S+?):(\d+)`),
			library: re(CLibraryFrame),
		},
		{report: re(`^\S+:\d+:\d+: (?P<what>runtime error: .*)`), frame: re(`^(\S+?):(\d+):`)},
		{report: re(`FATAL ERROR: .*(?P<what>JavaScript heap out of memory)$`)},
		{ // Node.js, for a promise that was rejected with something other than an error
			report: re(`(?P<what>UnhandledPromiseRejection): .*(?P<what>The promise rejected with the reason .*")` +
				`(?s:.*)^Node\.js v\d`),
		},
		{ // Node.js, which quotes a line first. Only an error that nothing caught is followed by the version.
			report: re(`(?s:.*)^(?P<frames>\S.*:\d+\n.*\n(?:[ \t]*\^*\n){1,2}(?P<what>\S.*)\n(?s:.*))` +
				`^Node\.js v\d`),
			frame: nodeFrame, library: nodeLibrary,
		},
		{ // Node.js, where it quotes none
			report: re(`(?s:.*)^(?P<frames>(?P<what>\S.*)\n +at (?s:.*))^Node\.js v\d`),
			frame:  nodeFrame, library: nodeLibrary,
		},
		{report: re(`^(?P<what>\S.*)\n(?:\(Use .*\n)?\nNode\.js v\d`)},
	}
})

func (t trace) find(stderr string) (detail string, ok bool) {
	match := t.report.FindStringSubmatch(stderr)
	if match == nil {
		return "", false
	}
	var what []string
	for i, name := range t.report.SubexpNames() {
		if name == "what" && match[i] != "" {
			what = append(what, match[i])
		}
	}
	frames := match[max(t.report.SubexpIndex("frames"), 0)]
	return printable(strings.Join(what, ": ")) + t.place(frames), true
}

// place names the innermost frame of the program's own code.
func (t trace) place(report string) (place string) {
	if t.frame == nil {
		return ""
	}
	for _, frame := range t.frame.FindAllStringSubmatch(report, -1) {
		if t.library != nil && t.library.MatchString(frame[0]) {
			continue
		}
		place = " at " + printable(path.Base(strings.ReplaceAll(frame[1], `\`, "/"))+":"+frame[2])
		if !t.innermostLast {
			break
		}
	}
	return place
}

// printable makes a program's words short and safe to print.
func printable(s string) string {
	runes := []rune(strings.TrimSpace(s))
	if len(runes) > maxDetail {
		runes = append(runes[:maxDetail], '…')
	}
	for i, r := range runes {
		if !unicode.IsPrint(r) {
			runes[i] = ' '
		}
	}
	return string(runes)
}
