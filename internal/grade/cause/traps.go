package cause

import (
	"bytes"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/umpire/umpire/internal/grade/cases"
	"github.com/umpire/umpire/internal/lang/shell"
	"github.com/umpire/umpire/internal/lists"
	"github.com/umpire/umpire/internal/proc"
	"github.com/umpire/umpire/internal/source"
	"github.com/umpire/umpire/internal/source/shape"
	"github.com/umpire/umpire/internal/text"
)

// hiddenModule needs a crash that speaks of the module, or of a module that is used as something else.
func (e *Evidence) hiddenModule() Cause {
	said := e.Stop + string(e.Proof.Got.Stderr)
	for _, file := range e.Hiding {
		name := source.Stem(file)
		if strings.Contains(said, "module '"+name+"'") || strings.Contains(said, "from '"+name+"'") {
			const words = "One of your files hides a module of Python that has the same name. " +
				"Rename %s, so that importing %s finds the real one."
			return Cause{Text: fmt.Sprintf(words, file, name), Whole: true, Alike: true}
		}
	}
	if windowsModule().MatchString(e.Stop) {
		return Cause{
			Text: "The program imports a module that only Windows has. Use input and print instead.", Whole: true,
		}
	}
	return Cause{}
}

var windowsModule = text.Pattern(`No module named '(msvcrt|winsound|winreg)'`)

// IsBlank reports whether an output shows nothing.
func IsBlank(output []byte) bool {
	return len(bytes.TrimSpace(bytes.ReplaceAll(output, []byte(proc.Asked), nil))) == 0
}

// silence needs a program that ends in good order, and prints nothing, on every case.
func (e *Evidence) silence() Cause {
	silent := func(r cases.Run) bool { return r.Got.Abort == "" && IsBlank(r.Got.Stdout) }
	if !e.Form.Console || !every(e.all(), silent) {
		return Cause{}
	}
	const nothing = "The program printed nothing in any case that we tried for this rule."
	if e.Speaks && len(e.Runs) > 0 {
		return Cause{Text: nothing, always: true}
	} else if e.Speaks {
		return Cause{}
	}
	c := Cause{Whole: true, Alike: true}
	wanted := strings.Fields(string(e.Want(e.Proof.Input)))
	isAnswer := func(data []byte) bool {
		return len(wanted) > 0 && bytes.HasSuffix(bytes.TrimSpace(data), []byte(wanted[len(wanted)-1]))
	}
	if name := e.neverCalled(); name != "" {
		const words = "The program defines a function and never calls it, so it prints nothing. Call %s() at the end."
		c.Text = fmt.Sprintf(words, name)
	} else if isAnswer(e.Proof.Got.Stderr) {
		c.Text = "The program prints to standard error, and only standard output counts."
	} else if files := lists.Where(e.Written(), func(f shell.Change) bool { return len(f.Data) > 0 }); len(files) > 0 {
		const words = "The program writes to a file, and prints nothing. Print to standard output what now goes to %s."
		c.Text = fmt.Sprintf(words, files[0].Name)
	} else if e.mentions("PrintWriter BufferedWriter") && e.mentions("out") && !e.mentions("flush close true") {
		c.Text = "The program never flushes or closes its writer, and prints nothing."
	} else if len(e.Runs) > 0 {
		c.Text, c.Alike = nothing, false
	}
	return c
}

func (e *Evidence) mentions(words string) bool {
	return slices.ContainsFunc(e.Files, func(f *shape.File) bool {
		return f.Mentions(shape.Span{To: len(f.Tokens)}, words)
	})
}

// neverCalled returns the function of a Python program that prints or is named main, if nothing calls it.
func (e *Evidence) neverCalled() string {
	code := strings.Join(lists.Map(e.Files, func(f *shape.File) string { return f.Language.Code([]byte(f.Text)) }), "")
	var idle []string
	for _, f := range lists.Where(e.Files, (*shape.File).IsPython) {
		for _, fn := range f.Functions {
			if fn.Name == "" && slices.ContainsFunc(fn.Body, func(s *shape.Statement) bool {
				return s.Word != "def" && s.Word != "class" && f.Mentions(s.Span, "print input")
			}) {
				return "" // the program does start
			}
			isTop := fn.Name != "" && fn.Parent.Parent == nil
			if isTop && strings.Count(code, fn.Name+"(") == 1 && (fn.Name == "main" || f.Mentions(fn.Span, "print")) {
				idle = append(idle, fn.Name)
			}
		}
	}
	if idle = lists.Prefer(idle, func(name string) bool { return name == "main" }); len(idle) != 1 {
		return ""
	}
	return idle[0]
}

// windowsOnly says what to do about each header or function.
var windowsOnly = [][2]string{
	{"conio.h", "Leave out %s, and getch and clrscr with it: the program need not wait for a key."},
	{"windows.h dos.h tchar.h direct.h io.h process.h", "Leave out %s, and use the standard library alone."},
	{"stdafx.h pch.h", "In place of %s, include the standard headers that the program needs."},
	{"getch _getch getche _getche kbhit _kbhit", "In place of %s use getchar, or nothing if it only waits for a key."},
	{"scanf_s sscanf_s fscanf_s printf_s sprintf_s strcpy_s strcat_s strncpy_s strtok_s fopen_s",
		"In place of %s use the standard function, whose name has no _s."},
	{"gets_s", "In place of %s use fgets."},
	{"itoa _itoa", "In place of %s use snprintf."},
	{"stricmp _stricmp strcmpi _strcmpi", "In place of %s use strcasecmp."},
	{"strrev _strrev strupr _strupr strlwr _strlwr", "In place of %s write a loop."},
	{"Sleep clrscr gotoxy SetConsoleOutputCP", "Leave out %s."},
}

var (
	// lacked has the name that a compiler or a linker misses in one of its groups.
	lacked = text.Pattern(`(?i:error: '?([\w.]+)'?(?:: No such file| file not found))|` +
		"undefined reference to .(\\w+)|error: ['‘](\\w+)['’] (?:was not declared|undeclared)|" +
		`(?:undeclared (?:identifier|function)|declaration of function) ['‘](\w+)|"_(\w+)", referenced from`)
	makeOption = text.Pattern(`\s-([Dl]) ?(\w+)`)
)

// OfUnbuilt returns the cause for a submission that does not compile, given the compiler's words.
func OfUnbuilt(words string, files []source.File, makefileUsed bool) string {
	var missing []string
	for _, m := range lacked().FindAllStringSubmatch(words, -1) {
		missing = append(missing, strings.Join(m[1:], ""))
	}
	for _, name := range lists.Without(missing, func(name string) bool { return name == "" }) {
		known := name
		if path.Ext(name) != "" {
			known = strings.ToLower(name)
		}
		at := slices.IndexFunc(windowsOnly, func(entry [2]string) bool { return shape.Among(known, entry[0]) })
		if at >= 0 && !slices.Contains(source.C.Defines(files), name) {
			return "The program uses something that only compilers for Windows have. " +
				fmt.Sprintf(windowsOnly[at][1], name)
		}
	}
	for _, f := range files {
		if makefileUsed || !strings.EqualFold(strings.TrimPrefix(path.Base(f.Path), "GNU"), "makefile") {
			continue
		}
		for _, option := range makeOption().FindAllStringSubmatch(string(f.Data), -1) {
			defines := option[1] == "D" && strings.Contains(words, option[2])
			links := option[1] == "l" && !shape.Among(option[2], "m pthread") &&
				strings.Contains(words, "undefined ref")
			if defines || links {
				return "The Makefile was not used, since the assignment compiles the source files by itself. " +
					"The program needs its option -" + option[1] + option[2] + ", and the instructor can allow " +
					`Makefiles with build = "make" under [commands].`
			}
		}
	}
	return ""
}

// OfWindows returns the cause for a submission to an assignment in JavaFX, if that is the wrong toolkit.
func OfWindows(files []source.File) string {
	uses := func(toolkit string) bool {
		return slices.ContainsFunc(files, func(f source.File) bool {
			return source.Java.Claims(f.Path) && strings.Contains(source.Java.Code(f.Data), toolkit)
		})
	}
	if uses("javax.swing") && !uses("javafx.") {
		return "The program uses Swing, and the assignment asks for JavaFX. " +
			"Write a class that extends javafx.application.Application."
	}
	return ""
}
