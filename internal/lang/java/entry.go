package java

import (
	"cmp"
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
	"github.com/umpire/umpire/internal/source"
)

// relaxedMains is the first JDK whose launcher starts a javac.RelaxedMain.
const relaxedMains = 25

// mainOf returns the class of u that is best started, if any can be.
func (b *builder) mainOf(u *unit) (best javac.Type, ok bool) {
	rank := func(t javac.Type) int {
		r := 0
		for _, good := range []bool{
			simpleName(t) == b.Start, t.Main == javac.ClassicMain, t.Name == u.stem(), t.Public, !t.Nested,
		} {
			r *= 2
			if good {
				r++
			}
		}
		return r
	}
	for _, t := range u.Types {
		startable := t.Main == javac.ClassicMain || t.Main == javac.RelaxedMain && b.jdk.Major >= relaxedMains
		if startable && (!ok || rank(t) > rank(best)) {
			best, ok = t, true
		}
	}
	return best, ok
}

func (b *builder) hasMain(u *unit) bool {
	_, ok := b.mainOf(u)
	return ok
}

// chooseStart returns the unit to start: the file that the assignment names, if it is there.
func (b *builder) chooseStart(ctx context.Context, r lang.Request) (*unit, error) {
	isNamed := func(u *unit) bool { return path.Base(u.path) == path.Base(r.Main) && b.mayStart(u) }
	// What the assignment fixes is started even if it does not fit the student's classes.
	for _, u := range lists.Where(b.standIns(), b.hasMain) {
		isMain := isNamed(u) || r.Main == "" && u.declares(cmp.Or(b.Start, "Main"))
		if isMain && slices.Contains(r.Fixed, u.path) {
			return u, nil
		}
	}
	if own := lists.Where(b.own, isNamed); len(own) > 0 {
		return b.bestMain(ctx, lists.Prefer(own, func(u *unit) bool { return u.path == r.Main }))
	}
	if source.Java.Claims(r.Main) {
		b.Start = strings.TrimSuffix(path.Base(r.Main), path.Ext(r.Main))
	}
	return b.chooseMain(ctx)
}

// mayStart allows for a syntax error, which can hide a main method and is then what the student needs to see.
func (b *builder) mayStart(u *unit) bool { return b.hasMain(u) || len(u.Problems) > 0 }

// readsInput reports whether the program that starts in u seems to.
func (b *builder) readsInput(u *unit) bool {
	return slices.ContainsFunc(b.reach(u), func(v *unit) bool {
		return v.mentions("System") && v.mentions("in", "console") || v.mentions("readln")
	})
}

// isDriver tells a provided main that is the program from one that is a demonstration.
func (b *builder) isDriver(launcher *unit, own []*unit) bool {
	if b.Start != "" {
		return launcher.declares(b.Start)
	}
	reads := b.readsInput(launcher)
	if slices.ContainsFunc(own, b.readsInput) {
		return reads && launcher.declares("Main")
	}
	return reads || launcher.declares("Main")
}

// chooseMain finds the main method of the program.
func (b *builder) chooseMain(ctx context.Context) (*unit, error) {
	candidates := lists.Where(declaring(b.own, b.Start), func(u *unit) bool { return b.mayStart(u) && !b.elsewhere(u) })
	if len(candidates) > 0 {
		return b.bestMain(ctx, b.amongCopies(candidates, b.Start))
	}
	candidates = lists.Where(b.own, func(u *unit) bool {
		return b.hasMain(u) || len(u.Problems) > 0 && strings.Contains(u.text, " main")
	})
	candidates = lists.Prefer(candidates, func(u *unit) bool { return !u.isTest() })
	launchers := lists.Where(b.standIns(), b.hasMain)
	for _, launcher := range lists.Where(launchers, func(u *unit) bool { return b.isDriver(u, candidates) }) {
		if len(candidates) == 0 {
			return launcher, nil
		}
		// A launcher is of no use to a program that has none of the classes it calls.
		if called := lists.Where(b.reach(launcher), isSubmitted); len(called) > 0 {
			return b.launcherOrOwn(ctx, launcher, called, candidates)
		}
	}
	if len(candidates) == 0 {
		candidates = launchers
	}
	if len(candidates) == 0 {
		return nil, b.errNoMain()
	}
	return b.bestMain(ctx, candidates)
}

// launcherOrOwn prefers the provided launcher, unless it does not fit the student's
// classes and a main of the student's, which uses them all, does.
func (b *builder) launcherOrOwn(ctx context.Context, launcher *unit, called, own []*unit) (*unit, error) {
	own = lists.Where(own, func(u *unit) bool {
		reached := b.reach(u)
		return !slices.ContainsFunc(called, func(v *unit) bool { return !slices.Contains(reached, v) })
	})
	if len(own) == 0 {
		return launcher, nil
	}
	sound, err := b.preferCompiling(ctx, append(own, launcher), func(u *unit) string { return u.path })
	if err != nil || slices.Contains(sound, launcher) {
		return launcher, err
	}
	return b.bestMain(ctx, sound)
}

func (b *builder) errNoMain() error {
	problems := lists.Flat(b.own, (*unit).syntaxErrors)
	hint := ""
	for _, u := range b.own {
		if slices.ContainsFunc(u.Types, func(t javac.Type) bool { return t.Main == javac.RelaxedMain }) {
			b.noteRefusal([]problem{{javac.Problem{Caret: -1, Code: relaxedMainCode}, u}})
			hint = fmt.Sprintf(" (the one in %s needs JDK %d, and this is JDK %d)", u.path, relaxedMains, b.jdk.Major)
		}
	}
	b.noteRefusal(problems)
	if len(problems) > 0 {
		return &lang.UnbuiltError{Words: words(problems, false)}
	}
	return &lang.UnbuiltError{Words: "no class has a method public static void main(String[] args)" + hint}
}

// bestMain tells a program from the scratch files and other exercises around it.
func (b *builder) bestMain(ctx context.Context, candidates []*unit) (*unit, error) {
	if len(candidates) == 1 {
		return candidates[0], nil
	}
	reach := map[*unit][]*unit{}
	for _, u := range candidates {
		reach[u] = b.reach(u)
	}
	wanted := slices.Collect(maps.Values(b.wanted))
	wantedReached := func(u *unit) int {
		return len(lists.Where(wanted, func(w *unit) bool { return slices.Contains(reach[u], w) }))
	}
	class := func(u *unit) string {
		if t, ok := b.mainOf(u); ok {
			return t.Name
		}
		return u.stem()
	}
	reading := lists.Where(candidates, b.readsInput)
	readsInput := func(u *unit) bool { return slices.Contains(reading, u) }
	candidates = lists.Prefer(candidates, func(u *unit) bool { return wantedReached(u) > 0 })
	// One name in two packages is two exercises, not two versions.
	candidates = lists.Prefer(candidates, func(u *unit) bool {
		return slices.ContainsFunc(candidates, func(v *unit) bool { return v.pkg == u.pkg && readsInput(v) })
	})
	isRival := func(u *unit) bool { return class(u) == class(candidates[0]) }
	// Versions of one class are not chosen between on their merits.
	if rivals := lists.Where(candidates, isRival); len(rivals) == len(candidates) {
		if len(b.wanted) > 0 {
			rivals = b.amongCopies(lists.Prefer(rivals, func(u *unit) bool { return u.pkg == b.home.pkg }),
				class(rivals[0]))
		}
		if len(rivals) > 1 {
			return nil, errCopies(class(rivals[0]), rivals)
		}
		return rivals[0], nil
	}
	candidates = lists.Prefer(candidates, readsInput)
	candidates, err := b.preferCompiling(ctx, candidates, class)
	if err != nil {
		return nil, err
	}
	candidates = lists.Prefer(candidates, func(u *unit) bool { return strings.EqualFold(class(u), b.Start) })
	candidates = lists.Prefer(candidates, func(u *unit) bool { return strings.EqualFold(class(u), "Main") })
	candidates = lists.Highest(candidates, wantedReached)
	candidates = lists.Highest(candidates, func(u *unit) int { t, _ := b.mainOf(u); return int(t.Main) })
	if len(candidates) > 1 {
		return nil, fmt.Errorf("%w: %s each have a main method; remove the others, or name the class in the assignment",
			lang.ErrUnclear, paths(candidates))
	}
	return candidates[0], nil
}

// preferCompiling drops the candidates that do not compile, unless none does.
func (b *builder) preferCompiling(ctx context.Context, candidates []*unit, class func(*unit) string) ([]*unit, error) {
	if len(candidates) < 2 {
		return candidates, nil
	}
	var sound []string
	for _, u := range candidates {
		trial, start := b.trial(u)
		c, err := trial.compile(ctx, []*unit{start})
		if errors.As(err, new(*javac.LimitError)) {
			continue
		}
		if err != nil {
			return nil, err
		}
		// A window is no rival to a text program, but one that only borrows a class of JavaFX is.
		excused := b.needsJavaFX(c.problems) && !u.mentions("Application") || b.mayLackTools(c.problems)
		if c.ok() || excused {
			sound = append(sound, class(u))
		}
	}
	// By name, so that a broken version of a class stays beside a sound one.
	return lists.Prefer(candidates, func(u *unit) bool { return slices.Contains(sound, class(u)) }), nil
}

// mayLackTools reports whether problems may come from the want of a newer JDK or of a library.
func (b *builder) mayLackTools(problems []problem) bool {
	return b.jdk.Major < jdk.Latest && tooNew(problems) >= 0 || slices.ContainsFunc(problems, func(p problem) bool {
		_, known := p.knownLibrary()
		return known
	})
}

// trial copies the builder, so that the repairs made for one candidate leave no trace.
func (b *builder) trial(start *unit) (*builder, *unit) {
	t := *b
	copies := map[*unit]*unit{}
	clone := func(u *unit) *unit {
		c := *u
		c.dropped = slices.Clone(u.dropped)
		copies[u] = &c
		return &c
	}
	t.own, t.given, t.wanted = lists.Map(b.own, clone), lists.Map(b.given, clone), map[string]*unit{}
	for name, u := range b.wanted {
		t.wanted[name] = copies[u]
	}
	t.settle(copies[start])
	return &t, copies[start]
}

// settle makes the entry point's place the home, if no wanted class has decided it.
func (b *builder) settle(start *unit) {
	if len(b.wanted) > 0 || start == nil && b.wantedIn(b.home.holds) > 0 {
		return
	}
	known := b.own
	if start != nil {
		known = lists.Prefer(b.own, func(u *unit) bool { return u == start })
	}
	known = lists.Prefer(known, func(u *unit) bool {
		return slices.ContainsFunc(b.given, func(g *unit) bool { return g.mentions(u.topLevel()...) })
	})
	if len(known) > 0 {
		b.home = known[0].place()
	}
}
