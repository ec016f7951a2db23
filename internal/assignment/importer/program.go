package importer

import (
	"bytes"
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/umpire/umpire/internal/lang/shell"
	"github.com/umpire/umpire/internal/lists"
	"github.com/umpire/umpire/internal/source"
	"github.com/umpire/umpire/internal/text"
)

// This file finds the one program that shell tests are about, and makes rules of those that run it.

// A program is known by the commands that build and start it.
type program struct{ build, start string }

// The ways to start a program. The first group of each has the file or the class.
var (
	ourStart = text.Pattern(`^(?:(?:python[\d.]*(?: -[uB])*|py) ([\w./-]+\.py)|node ([\w./-]+\.[cm]?js)|` +
		`go run (?:([\w./-]+\.go)|\.)|cargo run(?: -q| --quiet| --release)*(?: --|$)|(\./[\w./-]+\.py))(?: |$)`)
	javaStart  = text.Pattern(`^java(?: -ea| (?:-cp|-classpath) \S+)* (?:[\w./]+/)?([\w.]+?)(?:\.java)?(?: |$)`)
	otherStart = text.Pattern(`^(?:(?:ruby|perl|php|lua|bash|sh|racket|Rscript) \w[\w./-]*|` +
		`(?:(?:ruby|perl|php|lua|bash|sh|racket|Rscript) )?\./[\w./+-]+|\w[\w.-]*/[\w./+-]+)(?: |$)`)
	testRunner = text.Pattern(`junit|^\./(gradlew|mvnw)`)
)

// startOf returns the words at the front of a command that start a student's program, or nil.
func startOf(words []string) []string {
	command := strings.Join(words, " ")
	if testRunner().MatchString(command) {
		return nil
	}
	start := cmp.Or(ourStart().FindString(command), javaStart().FindString(command), otherStart().FindString(command))
	if n := len(strings.Fields(start)); n > 0 && n <= len(words) {
		return words[:n]
	}
	return nil
}

// byToolchain reports whether umpire builds the program in its own way, which knows the language.
func (p program) byToolchain() bool {
	binary := !strings.Contains(p.start, " ") && slices.Contains([]string{"", ".out", ".exe"}, path.Ext(p.start))
	return ourStart().MatchString(p.start) || javaStart().MatchString(p.start) || binary && p.build == ""
}

// mainFile is the source file that a toolchain is to start, if the command names it.
func (p program) mainFile() string {
	if found := ourStart().FindStringSubmatch(p.start); found != nil && cmp.Or(found[1:]...) != "" {
		return path.Clean(cmp.Or(found[1:]...))
	}
	return ""
}

// identity is equal for two commands that come to the same here.
func (p program) identity() program {
	if class := javaStart().FindStringSubmatch(p.start); class != nil {
		return program{start: class[1]}
	} else if p.byToolchain() {
		return program{start: cmp.Or(p.mainFile(), p.start)}
	}
	return p
}

// isBuiltBy reports whether a command succeeds just if the program builds.
func (p program) isBuiltBy(command string) bool {
	sources, isJava := strings.CutPrefix(command, "javac ")
	whole := strings.HasSuffix(sources, "*.java") || strings.HasSuffix(sources, p.identity().start+".java")
	return command == p.build || isJava && whole && javaStart().MatchString(p.start)
}

// A shellTest is a test that runs the program, with the rule that it is to become.
type shellTest struct {
	place string
	rule  rule
	script
	// want is what the runs print together, and how the last one ends.
	want shell.Run
}

// chooseProgram takes the program that most of the tests run, and says in the manifest how to build it.
func (m *Import) chooseProgram(tests []shellTest) (p program) {
	if len(tests) == 0 {
		return p
	}
	counts := map[program]int{}
	for _, t := range tests {
		counts[t.identity()]++
	}
	p = lists.Highest(tests, func(t shellTest) int { return counts[t.identity()] })[0].program
	if !p.byToolchain() {
		m.manifest.Commands.Build, m.manifest.Commands.Run = p.build, p.start
		for _, name := range lists.Where([]string{"Makefile", "makefile"}, m.exists) {
			if data, err := m.read(name); err == nil && strings.Contains(p.build, "make") {
				m.add("provided", source.File{Path: name, Data: data})
				break
			}
		}
		return p
	}
	if p.build != "" {
		m.omit("`"+p.build+"`", "umpire builds a program in this language in its own way.")
	}
	if class := javaStart().FindStringSubmatch(p.start); class != nil {
		m.manifest.Java.Main = class[1]
	}
	// An assignment is refused if its solution lacks that file.
	if main := p.mainFile(); !m.given || slices.Contains(source.Paths(m.solutions[0].tree.Files), main) {
		m.manifest.Main = main
	}
	return p
}

// addTest makes a rule and a sample of a test, or lists it.
func (m *Import) addTest(t shellTest, p program) {
	if err := m.addCase(&t, p); err != nil {
		m.omit(t.place, sentence(err))
		return
	}
	for _, command := range t.installs {
		m.omit("`"+command+"`", "Nothing is installed for a test. Install what the programs need on this machine.")
	}
	m.manifest.Rules = append(m.manifest.Rules, t.rule)
}

func (m *Import) addCase(t *shellTest, p program) error {
	describe := func(p program) string { return strings.TrimPrefix(p.build+" && "+p.start, " && ") }
	switch printed := slices.Concat(t.want.Stdout, t.want.Stderr); {
	case t.identity() != p.identity():
		return unfit(fmt.Sprintf("It runs `%s`, and an assignment has one program, here `%s`. "+
			"Import it by itself as another assignment.", describe(t.program), describe(p)))
	case p.byToolchain() && strings.HasPrefix(p.start, "./") && bytes.Contains(printed, []byte(p.start)):
		return unfit("The output has the program's own name, " + p.start + ", and umpire starts it by another.")
	}
	c, err := m.withFiles(t.script)
	if err != nil {
		return err
	}
	answer := shell.Transcript{Runs: make([]shell.Run, len(c.Runs()))}
	answer.Runs[len(answer.Runs)-1] = t.want
	t.rule.Samples = t.rule.ID
	return m.addSample(t.rule.ID, []byte(c.Lines(shell.Program)), answer.Bytes(c))
}
