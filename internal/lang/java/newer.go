package java

import (
	"fmt"
	"slices"
	"strings"

	"github.com/umpire/umpire/internal/lang/java/jdk"
	"github.com/umpire/umpire/internal/text"
)

// better chooses between the usual JDK's attempt and the newest one's. The usual one's words
// stand unless the newest accepts something that it refused, since they suit older code better.
func better(usual, newest attempt) attempt {
	if !newest.judged() {
		if usual.lacksJDK() != nil {
			return newest
		}
		return usual
	}
	still := slices.Concat(newest.refusals...)
	cured := slices.ContainsFunc(slices.Concat(usual.refusals...), func(p problem) bool {
		return !slices.ContainsFunc(still, func(q problem) bool { return p.where() == q.where() && p.Caret == q.Caret })
	})
	// The newest takes a method outside its class for a compact source file.
	misread := slices.ContainsFunc(still, func(p problem) bool {
		return strings.HasSuffix(p.Code, ".have.main.method")
	})
	switch {
	case newest.err == nil && (cured || usual.err != nil):
		repair := fmt.Sprintf("Built with %s, since %s does not accept the code.",
			describe(newest.jdk), describe(usual.jdk))
		newest.program.repairs = append(newest.program.repairs, repair)
		return newest
	case usual.err != nil && cured && !misread:
		return newest
	}
	usual.refusals, usual.newest = newest.refusals, newest.jdk
	return usual
}

// lacksJDK returns a *lang.MissingError if some part was refused for being newer than the JDK.
func (a attempt) lacksJDK() error {
	if a.newest.Major >= jdk.Latest {
		return nil
	}
	for _, problems := range a.refusals {
		if i := tooNew(problems); i >= 0 {
			return jdk.MissingLatest(problems[i].where() + " seems to use newer Java than " + describe(a.newest))
		}
	}
	return nil
}

// tooNew returns the index of a problem that shows the code to be newer than the JDK, or -1.
func tooNew(problems []problem) int {
	// A new method explains only itself, whereas new syntax derails the parser.
	if len(problems) > 0 && !slices.ContainsFunc(problems, func(p problem) bool { return !p.isNewMember() }) {
		return 0
	}
	return slices.IndexFunc(problems, problem.isNewSyntax)
}

// relaxedMainCode is our own code for a main method that the JDK's launcher would not start.
const relaxedMainCode = "umpire.relaxed.main"

var (
	// newSyntax matches a line with a record pattern or an import of a module.
	newSyntax = text.Pattern(`\b(case|instanceof)\s+[A-Z][\w.]*\s*\(\s*[\w.<>]+\s+\w|^\s*import\s+module\s`)
	// bareMain matches a main method outside any class.
	bareMain = text.Pattern(`(?m)^(static\s+)?void\s+main\s*\(`)
	// newMember matches javac's words for the commonest parts of the library that came after JDK 17.
	newMember = text.Pattern(`(?s)symbol: +(` +
		`method ((get|add|remove|put)(First|Last)|reversed|(poll)?([fF]irst|[lL]ast)Entry|sequenced\w+)\(` +
		`.*location: .*\bjava\.util\.(\w*List|Stack|Vector|\w*Deque|(Linked|Tree|Sorted|Navigable)\w+)\b|` +
		`method (clamp|ceilDiv|ceilMod|divideExact|powExact)\(.*location: class java\.lang\.Math|` +
		`method (repeat\(.*java\.lang\.StringB|splitWithDelimiters\(|gather\(.*java\.util\.stream)|` +
		`method new(Linked)?Hash(Map|Set)\(int\).*java\.util\.|` +
		`method (ofVirtual|ofPlatform|startVirtualThread|threadId|newVirtualThreadPerTaskExecutor)\(.*\bjava\.|` +
		`(class|variable) (Sequenced(Collection|Set|Map)|Gatherers?|ScopedValue)\b)`)
	newIO = text.Pattern(`\bIO\.(print|println|readln)\(`)
)

func (p problem) isNewSyntax() bool {
	code := strings.TrimSuffix(strings.TrimPrefix(p.Code, "compiler.err."), ".plural")
	switch {
	case p.unit == nil:
		return false
	case slices.Contains([]string{"preview.feature.disabled", "is.preview", "underscore.as.identifier",
		"underscore.as.identifier.in.lambda", relaxedMainCode}, code):
		return true
	}
	return len(p.unit.Problems) > 0 && (newSyntax().MatchString(p.line()) || bareMain().MatchString(p.line()))
}

func (p problem) isNewMember() bool {
	return p.unit != nil && p.unresolved() &&
		(newMember().MatchString(p.Message) || p.name() == "IO" && newIO().MatchString(p.line()))
}
