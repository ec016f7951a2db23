package java

import (
	"context"
	"errors"
	"os"
	"path"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/umpire/umpire/internal/lang"
	"github.com/umpire/umpire/internal/lang/java/javac"
	"github.com/umpire/umpire/internal/lang/suite"
	"github.com/umpire/umpire/internal/lists"
	"github.com/umpire/umpire/internal/sandbox"
	"github.com/umpire/umpire/internal/source"
	"github.com/umpire/umpire/internal/text"
)

// unitTests are what a program needs to run the assignment's. Their classes are compiled with the harness.
type unitTests struct {
	sources, data []source.File
	// missing says that the machine lacks their JUnit.
	missing error
	// own has each of the student's classes, followed by its file.
	own []string

	runner *suite.Runner // made when first needed
	dir    string
}

// A JVM loads much of JUnit only when it is first used.
const junitLoad, junitWarmUp = 4 * time.Second, time.Second

var (
	resourceFolder = text.Pattern(`^(src/(test|main)/)?resources/`)
	junitSetting   = text.Pattern(`(?i)^(META-INF/|junit-platform\.properties$)`)
)

// newUnitTests puts data where tests look for it, by its path or as a resource. The student's cannot set JUnit up.
func newUnitTests(r lang.Request) *unitTests {
	t := &unitTests{sources: lists.Where(r.Needs.Tests, isSourceFile)}
	for _, f := range lists.Without(r.Needs.Tests, isSourceFile) {
		resource := resourceFolder().ReplaceAllString(f.Path, "")
		for _, name := range []string{f.Path, path.Join(suite.Folder, f.Path), resource} {
			t.data = append(t.data, source.File{Path: name, Data: f.Data})
		}
	}
	own := lists.Without(r.Tree.Files, func(f source.File) bool { return junitSetting().MatchString(f.Path) })
	t.data = dataFiles(t.data, own, r.Provided)
	return t
}

func (p *program) openTests(ctx context.Context) (lang.Runners, error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	t := p.units
	switch {
	case p.closed:
		return lang.Runners{}, errors.New("the program has been closed")
	case t.runner != nil:
	case t.missing != nil:
		t.runner = &suite.Runner{Driver: func(context.Context, string) ([]string, error) { return nil, t.missing }}
	default:
		if err := p.prepareTests(ctx); err != nil {
			return lang.Runners{}, err
		}
	}
	return lang.Runners{Fresh: t.runner}, nil
}

func (p *program) prepareTests(ctx context.Context) error {
	t, c := p.units, p.config
	c.Classes, c.Files, c.Flags = p.tests.classes, t.data, append(slices.Clip(c.Flags), "-ea")
	report, err := c.JDK.Helpers(ctx, "junit", reportSources)
	if err != nil {
		return err
	}
	c.Jars = []string{report}
	for _, j := range junitsOf(t.sources...) {
		jar, err := c.JDK.Helpers(ctx, j.Debian, j.sources, append([]string{report}, c.Libraries...)...)
		if err != nil {
			return err
		}
		c.Jars = append(c.Jars, jar)
	}
	if t.dir, err = sandbox.TempDir(c.Level); err != nil {
		return err
	}
	pool, java, limits, err := c.Alone(t.dir)
	if err != nil {
		return err
	}
	t.runner = &suite.Runner{Pool: pool, Limits: limits, Load: junitLoad, WarmUp: junitWarmUp}
	t.runner.Driver = func(_ context.Context, class string) ([]string, error) {
		file := lists.Where(t.sources, func(f source.File) bool { return source.Stem(f.Path) == class })
		// A class may inherit all its tests.
		used, e := append(junitsOf(t.sources...), junitsOf(file...)...), p.harness[class]
		if len(used) == 0 || e == (entry{}) {
			return nil, errors.New(suite.Folder + "/ has no class " + class + " with tests for JUnit 4 or 5")
		}
		in, out := sandbox.ServerPaths()
		return slices.Concat(java, []string{"umpire.junit." + used[len(used)-1].driver, in, out, e.class}, t.own), e.err
	}
	return nil
}

func (t *unitTests) close() (err error) {
	if t.runner != nil && t.runner.Pool != nil {
		err = t.runner.Pool.Close()
	}
	return errors.Join(err, os.RemoveAll(t.dir))
}

func (b *builder) isUnitTest(u *unit) bool {
	return u.origin == harness && slices.Contains(source.Paths(b.Tests), u.path)
}

// dropImpostors leaves out the student's own versions of JUnit's classes.
func (b *builder) dropImpostors() {
	impostors, rest := lists.Split(b.own, func(u *unit) bool { return isOfFramework(u.pkg) })
	if len(b.Tests) > 0 && len(impostors) > 0 {
		b.own = rest
		b.repair("Left out %s: the tests use JUnit's own classes.", paths(impostors))
	}
}

// testsKeepPackages reports whether the student has used the packages that the tests expect. A provided
// class that has to move takes the tests along.
func (b *builder) testsKeepPackages() bool {
	expects := func(test *unit) bool {
		return slices.ContainsFunc(b.own, func(u *unit) bool {
			name := u.Types[0].Name
			return u.pkg != "" && !u.isTest() && test.mentions(name) &&
				(test.Package.Name == u.pkg || test.imports(u, name))
		})
	}
	moves := func(g *unit) bool { return g.Package.Name != b.home.pkg }
	return slices.ContainsFunc(lists.Where(b.given, b.isUnitTest), expects) && !slices.ContainsFunc(b.standIns(), moves)
}

// keepJUnitNames has a test import by name those of JUnit's classes that one of the student's would hide.
func (b *builder) keepJUnitNames(test *unit) {
	for _, clause := range test.Imports {
		pkg, wildcard := strings.CutSuffix(clause.Name, ".*")
		for _, name := range lists.Flat(b.own, (*unit).topLevel) {
			if wildcard && isOfFramework(pkg) && test.mentions(name) && b.libraries.has(pkg+"."+name) {
				test.added = lists.Add(test.added, pkg+"."+name)
			}
		}
	}
}

// absentClasses finds, for each test, a class of the solution's that the student lacks and that javac
// has not missed. It has taken the JDK's, such as java.util.Stack, which would pass.
func (b *builder) absentClasses(failed map[*unit][]problem) map[*unit]string {
	absent := map[*unit]string{}
	for _, test := range lists.Where(b.given, b.isUnitTest) {
		code := source.Java.Code([]byte(test.text))
		for _, name := range source.ClassNames(b.Solution) {
			has := func(u *unit) bool { return u.declares(name) || u.nests(name) }
			meansOther := func(c javac.Clause) bool { return lastName(c) == name }
			missed := func(p problem) bool { return p.unresolved() && p.name() == name }
			if !slices.ContainsFunc(slices.Concat(b.own, b.given), has) &&
				!slices.ContainsFunc(test.Imports, meansOther) && !slices.ContainsFunc(failed[test], missed) &&
				regexp.MustCompile(`[^.\w]`+regexp.QuoteMeta(name)+`\b`).MatchString(code) {
				absent[test] = name
			}
		}
	}
	return absent
}
