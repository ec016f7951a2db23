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
	"time"

	"github.com/umpire/umpire/internal/lang"
	"github.com/umpire/umpire/internal/lang/java/fx"
	"github.com/umpire/umpire/internal/lang/java/javac"
	"github.com/umpire/umpire/internal/lang/java/jdk"
	"github.com/umpire/umpire/internal/lang/java/jvm"
	"github.com/umpire/umpire/internal/lists"
	"github.com/umpire/umpire/internal/proc"
	"github.com/umpire/umpire/internal/sandbox"
	"github.com/umpire/umpire/internal/source"
)

// errNeedsJavaFX ends a build without JavaFX, which is then begun again with it.
var errNeedsJavaFX = errors.New("the program uses JavaFX")

// FindJavaFX describes the JavaFX and the display of this machine, having started both. It returns a
// *lang.MissingError if one is not installed.
func FindJavaFX(ctx context.Context, level sandbox.Level) (string, error) {
	j, err := jdk.Find(ctx)
	if err != nil {
		return "", err
	}
	kit, err := fx.Find(j)
	if err != nil {
		return "", err
	}
	config := jvm.Config{JDK: j, Level: level, Fresh: true, Libraries: kit.Jars, Limits: proc.Limits{Time: time.Minute}}
	config.Trusted = func(string) bool { return false } // our own class is started, as a harness is
	if err := openWindows(ctx, &config, kit, ""); err != nil {
		return "", err
	}
	m, err := jvm.New(ctx, config)
	if err != nil {
		return "", err
	}
	if err := errors.Join(m.TryToolkit(ctx), m.Close()); err != nil {
		return "", err
	}
	return strings.TrimSuffix(kit.String()+" on "+config.Windows.Display, " on "), nil
}

func openWindows(ctx context.Context, c *jvm.Config, kit *fx.Kit, application string) (err error) {
	c.Flags, c.Read, c.Windows = kit.Flags(application), kit.Read(), &jvm.Windows{Env: kit.Env()}
	if c.Windows.Display, err = fx.Display(); err == nil {
		c.Windows.Helper, err = kit.Helper(ctx)
	}
	return err
}

func (l *toolchain) buildWithJavaFX(ctx context.Context, b *builder, r lang.Request, jars []string) (*program, error) {
	kit, err := fx.Find(b.jdk)
	if err != nil {
		return nil, err
	}
	helper, err := kit.Helper(ctx)
	if err != nil {
		return nil, err
	}
	if _, err := fx.Display(); err != nil && r.Needs.Windowed {
		return nil, err
	}
	jars = slices.Concat(kit.Jars, jars)
	b.server = l.server(b.jdk, append([]string{helper}, jars...))
	p, err := b.build(ctx, r)
	if err != nil {
		return nil, err
	}
	p.javaFX, p.config.Libraries = kit.String(), jars
	if r.Needs.Windowed {
		err = openWindows(ctx, &p.config, kit, p.application)
		p.config.Windows.Resources = b.resources(p.own.files)
	}
	return p, err
}

// needsJavaFX reports whether errors may come from the lack of JavaFX. An import that
// is not used has been dropped, and is not among them.
func (b *builder) needsJavaFX(problems []problem) bool {
	return !b.hasJavaFX && slices.ContainsFunc(problems, func(p problem) bool {
		return p.unit != nil && p.unresolved() &&
			(p.name() == "javafx" || strings.Contains(p.Message, "package javafx."))
	})
}

// applicationIn returns the class of u that JavaFX could start.
func (b *builder) applicationIn(u *unit) (best javac.Type, ok bool) {
	for _, t := range u.Types {
		if !t.Abstract && b.extendsApplication(t) && (!ok || t.Name == u.stem()) {
			best, ok = t, true
		}
	}
	return best, ok
}

func (b *builder) extendsApplication(t javac.Type) bool {
	types := lists.Flat(slices.Concat(b.own, b.standIns()), func(u *unit) []javac.Type { return u.Types })
	names := lists.Reach(t.Extends, func(name string) []string {
		supers := lists.Where(types, func(super javac.Type) bool { return simpleName(super) == name })
		return lists.Map(supers, func(super javac.Type) string { return super.Extends })
	})
	return slices.Contains(names, "Application")
}

func (b *builder) isApplication(u *unit) bool {
	_, ok := b.applicationIn(u)
	return ok
}

// chooseApplication tells the program from the other exercises around it, above all by
// the parts of JavaFX that both it and the harness use. It returns nil if there is none.
func (b *builder) chooseApplication(ctx context.Context) (*unit, error) {
	// A syntax error can hide what a class extends, and is then what the student needs to see.
	candidates := lists.Where(b.own, func(u *unit) bool {
		return b.isApplication(u) || len(u.Problems) > 0 && strings.Contains(u.text, "extends Application")
	})
	if len(candidates) == 0 {
		candidates = lists.Where(b.standIns(), b.isApplication)
	}
	class := func(u *unit) string {
		if t, ok := b.applicationIn(u); ok {
			return t.Name
		}
		return u.stem()
	}
	candidates = lists.Prefer(candidates, func(u *unit) bool { return !u.isTest() })
	candidates = lists.Prefer(candidates, func(u *unit) bool { return class(u) == b.Start })
	candidates = lists.Highest(candidates, func(u *unit) int { return len(lists.Where(b.reach(u), b.isWanted)) })
	candidates = lists.Highest(candidates, b.sharedControls)
	candidates, err := b.preferCompiling(ctx, candidates, class)
	if err != nil {
		return nil, err
	}
	candidates = lists.Highest(candidates, b.sharedTexts)
	switch len(candidates) {
	case 0:
		return nil, nil
	case 1:
		return candidates[0], nil
	}
	return nil, fmt.Errorf("%w: %s each extend Application; remove all but the one to be judged",
		lang.ErrUnclear, paths(candidates))
}

func (b *builder) tests() []*unit {
	return lists.Where(b.given, func(u *unit) bool { return u.origin == harness })
}

// sharedControls counts the controls that the harness imports and a program uses.
func (b *builder) sharedControls(start *unit) int {
	reached, shared := b.reach(start), map[string]bool{}
	for _, test := range b.tests() {
		for _, clause := range test.Imports {
			name := lastName(clause)
			mayName := func(u *unit) bool { return slices.Contains(u.Names, name) || u.mentions("FXMLLoader") }
			if strings.HasPrefix(clause.Name, "javafx.scene.control.") && slices.ContainsFunc(reached, mayName) {
				shared[name] = true
			}
		}
	}
	return len(shared)
}

// sharedTexts counts the string literals, such as labels, that a program has in common with the harness.
func (b *builder) sharedTexts(start *unit) int {
	reached, shared := b.reach(start), map[string]bool{}
	for _, test := range b.tests() {
		for line := range strings.Lines(test.text) {
			for i, literal := range strings.Split(line, `"`) {
				quotes := func(u *unit) bool { return strings.Contains(u.text, `"`+literal+`"`) }
				if i%2 == 1 && strings.TrimSpace(literal) != "" && slices.ContainsFunc(reached, quotes) {
					shared[literal] = true
				}
			}
		}
	}
	return len(shared)
}

// offerApplication puts the program beside the harness, which reaches it only by name.
func (b *builder) offerApplication(p *program, start *unit) {
	if start == nil {
		p.main.err = b.errNoApplication()
	}
	p.application = p.main.class
	p.main.err = cmp.Or(p.main.err, errors.New("a JavaFX program is judged through a harness: give the rule one"))
	for name, e := range p.harness {
		usesScreen := func(u *unit) bool { return u.mentions("Screen") }
		if e.err == nil && p.application == "" && slices.ContainsFunc(b.tests(), usesScreen) {
			p.harness[name] = entry{err: p.main.err}
		}
	}
	classes := map[string][]byte{}
	maps.Copy(classes, p.own.classes)
	maps.Copy(classes, p.tests.classes)
	for _, test := range b.tests() {
		for _, name := range test.topLevel() {
			if p.own.classes[test.binary(name)] != nil {
				p.harness[name] = entry{err: &clashError{name, "the submission"}}
			}
		}
	}
	p.tests.classes, p.tests.trusted = classes, b.trusted()
}

// withoutApplication fails every rule, of a submission that may well compile.
func (b *builder) withoutApplication(p *program) *program {
	p.main.err = b.errNoApplication()
	for _, name := range lists.Flat(b.tests(), (*unit).topLevel) {
		p.harness[name] = p.main
	}
	return p
}

func (b *builder) errNoApplication() error {
	words := "no class extends javafx.application.Application, so there is no JavaFX program to start"
	if swing := lists.Where(b.own, func(u *unit) bool { return u.mentions("swing", "JFrame") }); len(swing) > 0 {
		words = "this is a Swing program (" + paths(swing) + "), but the assignment asks for JavaFX: " +
			"a class that extends javafx.application.Application"
	}
	return &lang.UnbuiltError{Words: words}
}

// resources gives the style sheets, views and pictures every name under which a build
// tool could have put them on the class path. The names nearest to their paths win.
func (b *builder) resources(files []source.File) map[string][]byte {
	const deepest = 8
	kinds := strings.Fields(".css .fxml .properties .png .jpg .jpeg .gif .bmp .ttf .otf")
	found := map[string][]byte{}
	add := func(name string, data []byte) {
		if _, taken := found[name]; !taken {
			found[name] = data
		}
	}
	files = lists.Where(files, func(f source.File) bool {
		return slices.Contains(kinds, strings.ToLower(path.Ext(f.Path)))
	})
	for _, f := range files {
		for _, u := range lists.Where(b.own, func(u *unit) bool { return u.in(path.Dir(f.Path)) }) {
			add(path.Join(strings.ReplaceAll(u.pkg, ".", "/"), path.Base(f.Path)), f.Data)
		}
	}
	for dropped := range deepest {
		for _, f := range files {
			if parts := strings.Split(f.Path, "/"); dropped < len(parts) {
				add(path.Join(parts[dropped:]...), f.Data)
			}
		}
	}
	return found
}
