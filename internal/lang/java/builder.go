package java

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/umpire/umpire/internal/lang"
	"github.com/umpire/umpire/internal/lang/java/javac"
	"github.com/umpire/umpire/internal/lang/java/jdk"
	"github.com/umpire/umpire/internal/lists"
)

// A builder holds the state of one Build.
type builder struct {
	lang.Needs
	jdk    *jdk.JDK
	server *javac.Server
	// hasJavaFX says that the server can compile against it.
	hasJavaFX bool
	// libraries has all the jars that it compiles against.
	libraries library

	own   []*unit // submitted
	given []*unit // provided, and the harness
	home  place
	// wanted holds the submitted unit of each of Classes that has one.
	wanted  map[string]*unit
	repairs []string
	// refusals has the errors of each part that was needed and did not compile.
	refusals [][]problem
}

func (b *builder) build(ctx context.Context, r lang.Request) (*program, error) {
	if !slices.ContainsFunc(r.Tree.Files, isSourceFile) {
		return nil, &lang.UnbuiltError{Words: "the submission has no .java file"}
	}
	if err := b.read(ctx, r.Tree.Files, r.Provided, r.Needs.Harness); err != nil {
		return nil, err
	}
	b.dropImpostors()
	b.giveWay(r.Fixed)
	b.dropSpareCopies()
	if err := b.chooseWanted(); err != nil {
		return nil, err
	}
	partial := b.Library || b.Called || len(b.Harness) > 0
	p := newProgram(b.jdk, r)

	var start *unit
	p.main.err = &lang.UnbuiltError{Words: "the assignment names no class to start"}
	if b.Windowed {
		var err error
		if start, err = b.chooseApplication(ctx); err != nil {
			return nil, err
		}
		if start == nil && len(b.wanted) == 0 {
			return b.withoutApplication(p), nil
		}
	} else if !b.Library || b.Start != "" {
		start, p.main.err = b.chooseStart(ctx, r)
		if p.main.err != nil && !partial {
			return nil, p.main.err
		}
	}
	b.settle(start)

	roots, tests := b.roots(start), b.tests()
	if !slices.ContainsFunc(roots, isSubmitted) && partial {
		return nil, b.errNothingWanted()
	}
	c, failed, err := b.compileParts(ctx, roots, partial)
	if err != nil {
		return nil, err
	}
	for _, u := range roots {
		b.noteRefusal(failed[u])
	}
	if !c.ok() {
		b.noteRefusal(c.problems)
		return nil, &lang.UnbuiltError{Words: words(c.problems, false)}
	}
	if c, err = b.addReflected(ctx, c); err != nil {
		return nil, err
	}
	for _, u := range roots {
		for _, t := range u.Types {
			if len(failed[u]) > 0 && (b.wanted[simpleName(t)] == u || b.wanted[simpleName(t)] == nil) {
				p.broken[simpleName(t)] = words(failed[u], false)
			}
		}
	}
	p.shortfall = b.shortfall(roots, failed)
	used := c.used
	p.own.classes = c.classes
	if len(tests) > 0 {
		tested, err := b.buildHarness(ctx, p, tests)
		if err != nil {
			return nil, err
		}
		used = append(used, lists.Where(tested, func(u *unit) bool { return !slices.Contains(used, u) })...)
		// Making the harness fit may have moved classes to another package.
		if slices.ContainsFunc(c.used, func(u *unit) bool { return c.classes[u.binary(u.Types[0].Name)] == nil }) {
			if c, err = b.compile(ctx, c.used); err != nil {
				return nil, err
			}
			p.own.classes = c.classes
		}
	}
	if start != nil {
		p.main = b.entry(start, failed[start])
		p.byHand = byHand(p.main.class, c.used, slices.Concat(r.Tree.Files, r.Provided))
	}
	if b.Windowed {
		b.offerApplication(p, start)
	}
	if c, err = b.addCallable(ctx, p, c, roots); err != nil {
		return nil, err
	}
	p.driven.classes = c.classes
	b.listClasses(p, c.used)
	b.offerWorkshop(p, c.used)
	b.keepFacts(p, used, roots)
	b.noteStart(start, used)
	p.repairs = b.describeRepairs(used, roots)
	for _, u := range lists.Where(used, isSubmitted) {
		p.units.own = append(p.units.own, lists.Flat(u.topLevel(), func(name string) []string {
			return []string{u.binary(name), path.Base(u.path)}
		})...)
	}
	return p, nil
}

func (b *builder) noteRefusal(problems []problem) {
	if len(problems) > 0 {
		b.refusals = append(b.refusals, problems)
	}
}

func isSubmitted(u *unit) bool { return u.origin == submitted }

func (b *builder) isWanted(u *unit) bool {
	return slices.Contains(slices.Collect(maps.Values(b.wanted)), u)
}

// roots are the units that the assignment asks for.
func (b *builder) roots(start *unit) (roots []*unit) {
	for _, name := range b.Classes {
		if u := b.wanted[name]; u != nil {
			roots = lists.Add(roots, u)
			continue
		}
		roots = lists.Add(roots, declaring(b.standIns(), name)...)
		// A near miss is compiled, so that the student can be told of the spelling.
		near := lists.Where(b.own, func(u *unit) bool { return u.declaresInAnyCase(name) })
		if (b.Library || b.Called) && len(near) == 1 {
			roots = lists.Add(roots, near...)
		}
	}
	if start != nil {
		roots = lists.Add(roots, start)
	}
	if len(b.Classes) == 0 && !b.Windowed && (b.Library || len(b.Harness) > 0) {
		isTested := func(u *unit) bool {
			return slices.ContainsFunc(b.tests(), func(test *unit) bool { return test.mentions(u.topLevel()...) })
		}
		roots = lists.Add(roots, lists.Prefer(b.own, func(u *unit) bool { return !u.isTest() }, isTested)...)
	}
	return roots
}

func (b *builder) errNothingWanted() error {
	has := lists.Flat(b.own, (*unit).topLevel)
	if len(has) == 0 {
		return &lang.UnbuiltError{Words: "the submission declares no class"}
	}
	return &lang.UnbuiltError{
		Words: fmt.Sprintf("the assignment asks for %s, but the submission has only %s",
			inWords(b.Classes), inWords(has)),
	}
}

// compileParts compiles the roots together. If that fails and a partial build is
// allowed, it returns the compilation of those that compile alone, and the others'
// errors; but the failure stands if none of the student's compiles.
func (b *builder) compileParts(
	ctx context.Context, roots []*unit, partial bool,
) (*compilation, map[*unit][]problem, error) {
	whole, err := b.compile(ctx, roots)
	if err == nil && b.needsJavaFX(whole.problems) {
		return nil, nil, errNeedsJavaFX
	}
	if err != nil || whole.ok() || !partial {
		return whole, nil, err
	}
	failed := map[*unit][]problem{}
	var sound []*unit
	for _, u := range roots {
		c := whole
		if len(roots) > 1 {
			if c, err = b.compile(ctx, []*unit{u}); err != nil {
				return nil, nil, err
			}
		}
		if c.ok() {
			sound = append(sound, u)
		} else {
			failed[u] = c.problems
		}
	}
	counts := isSubmitted
	if len(b.wanted) > 0 {
		counts = b.isWanted
	}
	if roots[0].origin != harness && !slices.ContainsFunc(sound, counts) {
		return whole, failed, nil
	}
	c, err := b.compile(ctx, sound)
	return c, failed, err
}

// addReflected adds the other classes that compile, if the program loads some by name.
func (b *builder) addReflected(ctx context.Context, c *compilation) (*compilation, error) {
	if !slices.ContainsFunc(c.used, func(u *unit) bool {
		return u.mentions("Class") && u.mentions("forName") || u.mentions("loadClass", "ServiceLoader", "FXMLLoader")
	}) {
		return c, nil
	}
	for _, u := range b.own {
		if slices.Contains(c.used, u) || len(u.Problems) > 0 || u.isTest() ||
			c.classes[u.binary(u.Types[0].Name)] != nil {
			continue
		}
		more, err := b.compile(ctx, append(slices.Clone(c.used), u))
		if err != nil {
			return nil, err
		}
		if more.ok() {
			c = more
		}
	}
	return c, nil
}

// addCallable adds the classes that calls may name although the program does not use them:
// the provided ones, and the student's beside the program that are no programs of their own.
func (b *builder) addCallable(ctx context.Context, p *program, c *compilation, roots []*unit) (*compilation, error) {
	if !b.Library && !b.Called || b.Windowed {
		return c, nil
	}
	own := lists.Where(b.own, func(u *unit) bool {
		isGiven := slices.ContainsFunc(u.topLevel(), b.gives)
		return b.home.holds(u) && !u.isTest() && (isGiven || !b.hasMain(u))
	})
	for _, u := range slices.Concat(own, b.standIns()) {
		if slices.Contains(roots, u) || c.classes[u.binary(u.Types[0].Name)] != nil {
			continue
		}
		more, err := b.compileOnce(ctx, append(slices.Clone(c.used), u))
		switch {
		case errors.Is(err, lang.ErrUnclear), errors.As(err, new(*javac.LimitError)):
		case err != nil:
			return nil, err
		case more.ok():
			c = more
		case isSubmitted(u) && b.wanted[u.Types[0].Name] == nil:
			p.broken[u.Types[0].Name] = words(more.problems, false)
		}
	}
	return c, nil
}

func (b *builder) entry(start *unit, problems []problem) entry {
	if len(problems) > 0 {
		return entry{err: &lang.UnbuiltError{Words: words(problems, false)}}
	}
	t, _ := b.mainOf(start)
	if b.Windowed {
		t, _ = b.applicationIn(start)
	}
	return entry{class: start.binary(t.Name)}
}

// shortfall says what a partial build lacks of the classes that were asked for.
func (b *builder) shortfall(roots []*unit, failed map[*unit][]problem) *lang.UnbuiltError {
	var told []string
	for _, name := range b.Classes {
		if b.wanted[name] == nil {
			told = append(told, fmt.Sprintf("the submission has no class %s", name))
		}
	}
	for _, u := range lists.Where(roots, isSubmitted) {
		if len(failed[u]) > 0 && !slices.Contains(told, words(failed[u], false)) {
			told = append(told, words(failed[u], false))
		}
	}
	if len(told) == 0 {
		return nil
	}
	return &lang.UnbuiltError{Words: strings.Join(told, "\n")}
}
