// Package java builds Java submissions as students send them: it chooses the files
// that make up the program, repairs what is no fault of the program's, and compiles.
package java

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"sync"

	"github.com/umpire/umpire/internal/lang"
	"github.com/umpire/umpire/internal/lang/build"
	"github.com/umpire/umpire/internal/lang/java/driver"
	"github.com/umpire/umpire/internal/lang/java/fx"
	"github.com/umpire/umpire/internal/lang/java/javac"
	"github.com/umpire/umpire/internal/lang/java/jdk"
	"github.com/umpire/umpire/internal/lang/java/jvm"
	"github.com/umpire/umpire/internal/lists"
	"github.com/umpire/umpire/internal/sandbox"
	"github.com/umpire/umpire/internal/source"
)

type toolchain struct {
	level sandbox.Level

	mu sync.Mutex
	// jdks are the usual JDK, and then the newest one if that is another.
	jdks []*jdk.JDK
	// servers has a compiler for each JDK and class path, so that a plain program pays for no library.
	servers map[string]*javac.Server
	// parked are the garages that no program is using.
	parked []*jvm.Garage
}

// New returns the Java toolchain, with the JDKs that are installed when one is first needed.
func New(level sandbox.Level) lang.Toolchain {
	return &toolchain{level: level, servers: map[string]*javac.Server{}}
}

func (*toolchain) Language() *source.Language { return source.Java }

func (l *toolchain) Find(ctx context.Context) (string, error) {
	jdks, err := l.findJDKs(ctx)
	if err != nil {
		return "", err
	}
	if len(jdks) > 1 {
		return fmt.Sprintf("%s, and %s for newer code", describe(jdks[0]), describe(jdks[1])), nil
	}
	return describe(jdks[0]), nil
}

func describe(j *jdk.JDK) string { return "JDK " + j.Version }

// Fingerprint changes with any JDK, JavaFX or library that could be used. It starts no JVM.
func (l *toolchain) Fingerprint(ctx context.Context) string {
	jdks, _ := l.findJDKs(ctx) // what is missing has no description
	display, _ := fx.Display()
	paths := []string{display}
	for _, j := range jdks {
		paths = append(paths, j.Java, path.Join(j.Home, "lib", "modules"))
		if kit, err := fx.Find(j); err == nil {
			paths = append(paths, kit.Jars...)
		}
	}
	paths = append(paths, lists.Flat(JUnits(), func(j JUnit) []string { return j.known().paths() })...)
	return build.Stamp(append(paths, lists.Flat(knownLibraries(), knownLibrary.paths)...)...)
}

func (l *toolchain) findJDKs(ctx context.Context) ([]*jdk.JDK, error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.jdks != nil {
		return l.jdks, nil
	}
	usual, err := jdk.Find(ctx)
	if err != nil {
		return nil, err
	}
	l.jdks = []*jdk.JDK{usual}
	for _, j := range jdk.Installed() {
		if j.Major > usual.Major && build.Reachable(l.level, j.Read...) {
			l.jdks = []*jdk.JDK{usual, j}
		}
	}
	for _, j := range l.jdks {
		j.Usual = map[string]fs.FS{jdk.Compiler: javac.Sources, jvm.Helper: jvm.Sources, driver.Helper: driver.Sources}
	}
	return l.jdks, nil
}

func (l *toolchain) server(j *jdk.JDK, jars []string) *javac.Server {
	l.mu.Lock()
	defer l.mu.Unlock()
	key := fmt.Sprintf("%q %q", j.Home, jars)
	if l.servers[key] == nil {
		l.servers[key] = javac.New(j, l.level, jars...)
	}
	return l.servers[key]
}

// An attempt is what one JDK made of a submission.
type attempt struct {
	// newest is the newest JDK that the refusals hold for.
	jdk, newest *jdk.JDK
	program     *program
	err         error
	// refusals has the errors of each part that was needed and did not compile.
	refusals [][]problem
}

// judged reports whether the attempt came to a verdict on the code.
func (a attempt) judged() bool { return a.err == nil || lang.Unbuilt(a.err) != nil }

func (l *toolchain) Build(ctx context.Context, r lang.Request) (lang.Program, error) {
	jdks, err := l.findJDKs(ctx)
	if err != nil {
		return nil, err
	}
	a := l.attempt(ctx, jdks[0], r)
	if a.judged() && len(a.refusals) > 0 && len(jdks) > 1 {
		a = better(a, l.attempt(ctx, jdks[1], r))
	}
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	if a.judged() {
		if err := errors.Join(a.lacksLibrary(), a.lacksJDK()); err != nil {
			return nil, err
		}
	}
	if unbuilt := lang.Unbuilt(a.err); unbuilt != nil {
		words := unbuilt.Words
		if len(a.refusals) > 0 {
			words += " (" + describe(a.jdk) + ")"
		}
		return nil, &lang.UnbuiltError{Words: words, Toolchain: describe(a.jdk)}
	}
	if a.err != nil {
		return nil, a.err
	}
	a.program.config.Level = l.level
	if r.Own {
		a.program.workshops = nil
	} else if err := a.program.shelve(); err != nil {
		return nil, err
	}
	a.program.config.Garage, a.program.park = l.garage(r.Own)
	return a.program, nil
}

// garage lends an assignment's own program the JVMs that an earlier one has warmed. A student's gets new ones.
func (l *toolchain) garage(own bool) (_ *jvm.Garage, park func() error) {
	g := &jvm.Garage{}
	if !own {
		return g, g.Close
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	if last := len(l.parked) - 1; last >= 0 {
		g, l.parked = l.parked[last], l.parked[:last]
	}
	return g, func() error {
		err := g.Tidy()
		l.mu.Lock()
		defer l.mu.Unlock()
		l.parked = append(l.parked, g)
		return err
	}
}

// attempt builds, and builds again for each installed library that the code turns out to use.
func (l *toolchain) attempt(ctx context.Context, j *jdk.JDK, r lang.Request) attempt {
	b := &builder{hasJavaFX: r.Needs.Windowed}
	r, used, missing := withTests(r)
	used = append(used, providedLibraries(r.Provided)...)
	for {
		b = &builder{Needs: r.Needs, jdk: j, hasJavaFX: b.hasJavaFX}
		p, err := l.buildWith(ctx, b, r, used)
		if limit, ok := errors.AsType[*javac.LimitError](err); ok {
			err = &lang.UnbuiltError{Words: limit.Error()}
		}
		if errors.Is(err, errNeedsJavaFX) {
			b.hasJavaFX = true
		} else if found, ok := libraryFor(slices.Concat(b.refusals...), used); ok {
			used = append(used, found)
		} else {
			if err == nil {
				p.units.missing = missing
			}
			return attempt{j, j, p, err, b.refusals}
		}
	}
}

func (l *toolchain) buildWith(ctx context.Context, b *builder, r lang.Request, used []library) (*program, error) {
	var jars []string
	for _, lib := range used {
		jar, err := lib.cached()
		if err != nil {
			return nil, fmt.Errorf("reading the library %s: %w", lib.name, err)
		}
		jars, b.libraries.jars = append(jars, jar), append(b.libraries.jars, lib.jars...)
		isJUnit := slices.ContainsFunc(JUnits(), func(j JUnit) bool { return j.Debian == lib.name })
		if !slices.Contains(source.Paths(r.Provided), lib.name) && !isJUnit {
			b.repair("Used the library %s.", lib.name)
		}
	}
	if b.hasJavaFX {
		return l.buildWithJavaFX(ctx, b, r, jars)
	}
	b.server = l.server(b.jdk, jars)
	p, err := b.build(ctx, r)
	if err == nil {
		p.config.Libraries = jars
	}
	return p, err
}

func (l *toolchain) Close() (err error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	for _, server := range l.servers {
		err = errors.Join(err, server.Close())
	}
	for _, g := range l.parked {
		err = errors.Join(err, g.Close())
	}
	return err
}
