package java

import (
	"embed"
	"path"
	"slices"
	"strings"

	"github.com/umpire/umpire/internal/lang"
	"github.com/umpire/umpire/internal/lang/build"
	"github.com/umpire/umpire/internal/lists"
	"github.com/umpire/umpire/internal/source"
	"github.com/umpire/umpire/internal/text"
)

var (
	//go:embed junit/report
	reportSources embed.FS
	//go:embed junit/four
	fourSources embed.FS
	//go:embed junit/five
	fiveSources embed.FS
)

// A JUnit is one generation of that framework.
type JUnit struct {
	// Name is one word, and Debian the package that has it.
	Name, Debian string
	jars         string
	// packages are those without which its driver cannot run.
	packages []string
	driver   string
	sources  embed.FS
}

// JUnits returns them all, the older first.
func JUnits() []JUnit {
	return []JUnit{
		{"JUnit4", "junit4", "junit4 hamcrest", []string{"org.junit.runner", "org.hamcrest"}, "Four", fourSources},
		{
			"JUnit5", "junit5",
			"junit-jupiter-api junit-jupiter-engine junit-jupiter-params junit-platform-commons " +
				"junit-platform-engine junit-platform-launcher opentest4j apiguardian-api univocity-parsers",
			[]string{"org.junit.jupiter.api", "org.junit.jupiter.engine", "org.junit.platform.launcher",
				"org.opentest4j"},
			"Five", fiveSources,
		},
	}
}

func (j JUnit) known() knownLibrary { return knownLibrary{debian: j.Debian, jars: j.jars} }

// Find says where the machine has it, or returns a *lang.MissingError.
func (j JUnit) Find() (string, error) {
	paths := j.known().paths()
	if j.known().installed().jars != nil {
		return "in " + path.Dir(paths[0]), nil
	}
	install := "a copy of junit-platform-console-standalone.jar in the assignment's provided/ folder"
	if len(build.Executables("apt")) > 0 {
		install = "sudo apt install " + j.Debian
	}
	return "", &lang.MissingError{What: j.Name + ", which unit tests use,", Install: install}
}

var (
	ofFive = text.Pattern(`\borg\.junit\.jupiter\.`)
	ofFour = text.Pattern(`\borg\.junit\.([A-Z*]|runners?\.|rules\.)|\bjunit\.framework\.`)
)

// junitsOf returns those that some source code uses, the older first.
func junitsOf(files ...source.File) []JUnit {
	return lists.Where(JUnits(), func(j JUnit) bool {
		uses := map[string]func([]byte) bool{"Four": ofFour().Match, "Five": ofFive().Match}[j.driver]
		return slices.ContainsFunc(files, func(f source.File) bool { return isSourceFile(f) && uses(f.Data) })
	})
}

// JUnitsFor returns those that some tests need from the machine, since they are not provided.
func JUnitsFor(tests, provided []source.File) []JUnit {
	all := library{jars: lists.Flat(providedLibraries(provided), func(l library) [][]byte { return l.jars })}
	return lists.Where(junitsOf(tests...), func(j JUnit) bool {
		return len(lists.Where(j.packages, all.has)) < len(j.packages)
	})
}

// withTests makes the unit tests a part of the harness, and returns the machine's libraries that they need.
// If one is missing, the tests are left out, and the error says so.
func withTests(r lang.Request) (_ lang.Request, used []library, _ error) {
	if r.Needs.Language != source.Java {
		r.Needs.Tests = nil
	}
	for _, j := range JUnitsFor(r.Needs.Tests, r.Provided) {
		if _, err := j.Find(); err != nil {
			return r, nil, err
		}
		used = append(used, j.known().installed())
	}
	r.Needs.Harness = slices.Concat(r.Needs.Harness, lists.Where(r.Needs.Tests, isSourceFile))
	return r, used, nil
}

// isOfFramework reports whether a package is one in which no student may put a class.
func isOfFramework(pkg string) bool {
	return slices.ContainsFunc([]string{"org.junit.", "junit.framework.", "org.opentest4j.", "org.hamcrest.",
		"umpire.junit."},
		func(prefix string) bool { return strings.HasPrefix(pkg+".", prefix) })
}
