package java

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/umpire/umpire/internal/lang"
	"github.com/umpire/umpire/internal/lang/java/driver"
	"github.com/umpire/umpire/internal/lang/java/jdk"
	"github.com/umpire/umpire/internal/lang/java/jvm"
	"github.com/umpire/umpire/internal/lists"
	"github.com/umpire/umpire/internal/source"
	"github.com/umpire/umpire/internal/text"
)

// A program is a Java submission, built in whole or in part.
type program struct {
	config   jvm.Config // without Classes and Files
	repairs  []string
	provided []source.File
	byHand   lang.ByHand
	// classes maps the simple name of each compiled class, nested and provided ones too, to its
	// binary name. Where names collide, it holds the class that is to be judged.
	classes map[string]string
	// broken maps the simple name of each class that a partial build left out to the compiler's words.
	broken  map[string]string
	main    entry
	harness map[string]entry
	// foreign says that the assignment's calls and tests are in another language.
	foreign bool
	// shortfall is what the program lacks of the classes that were asked for.
	shortfall *lang.UnbuiltError
	// javaFX names the JavaFX in use, and application is the class that a harness starts.
	javaFX, application string
	// studied are the units that Syntax describes, and unstudied the classes of the rest.
	studied   []*unit
	unstudied []string
	workshops map[lang.EntryKind]*lang.Workshop
	// shelf is the folder of the workshops.
	shelf string
	// park, if set, disposes of the warm JVMs. An edited version has none of its own.
	park func() error

	mu     sync.Mutex
	closed bool
	// own is the program, and tests is the harness with what it uses of the program.
	own, tests image
	// driven is what a driver can call.
	driven image
	units  *unitTests
}

// An entry is a class to start, or the reason that there is none.
type entry struct {
	class string
	err   error
}

// An image is what one JVM gets to see.
type image struct {
	classes map[string][]byte
	files   []source.File
	trusted func(class string) bool
	machine *jvm.Machine // made when first needed
	// original is set in an edited version of a program.
	original *jvm.Machine
}

func newProgram(j *jdk.JDK, r lang.Request) *program {
	return &program{
		config:  jvm.Config{JDK: j, Limits: r.Limits, Paced: r.Paced, Fresh: r.Fresh, Vary: r.Vary},
		classes: map[string]string{}, broken: map[string]string{}, harness: map[string]entry{},
		provided: r.Provided, foreign: r.Needs.Language != nil && r.Needs.Language != source.Java,
		units: newUnitTests(r),
		own:   image{files: dataFiles(r.Tree.Files, r.Provided)},
		tests: image{files: dataFiles(r.Needs.Harness, r.Tree.Files, r.Provided)},
	}
}

// byHand compiles the units beside the jars among files.
func byHand(class string, units []*unit, files []source.File) lang.ByHand {
	var classPath []string
	if jars := lists.Where(source.Paths(files), func(p string) bool { return path.Ext(p) == ".jar" }); len(jars) > 0 {
		classPath = []string{"-cp", strings.Join(append([]string{"."}, lists.Set(jars)...), ":")}
	}
	sources := lists.Set(lists.Map(units, func(u *unit) string { return u.path }))
	return lang.ByHand{
		Build: text.ShellQuote(slices.Concat([]string{"javac", "-d", "."}, classPath, sources)...),
		Start: text.ShellQuote(slices.Concat([]string{"java"}, classPath, []string{class})...),
	}
}

func isSourceFile(f source.File) bool { return source.Java.Claims(f.Path) }

// dataFiles are the files that are not code. Of two with one path, the earlier wins.
func dataFiles(groups ...[]source.File) (files []source.File) {
	seen := map[string]bool{}
	for _, f := range slices.Concat(groups...) {
		if !seen[f.Path] && source.IsData(f.Path) && !strings.EqualFold(path.Ext(f.Path), ".class") {
			seen[f.Path] = true
			files = append(files, f)
		}
	}
	return files
}

// listClasses records the classes of the program's own image.
func (b *builder) listClasses(p *program, compiled []*unit) {
	ranks := map[string]int{}
	for _, u := range compiled {
		for _, t := range u.Types {
			name, rank := simpleName(t), 1
			if w := b.wanted[name]; w == u {
				rank += 4
			} else if w != nil {
				continue
			}
			if !t.Nested {
				rank += 2
			}
			if u.pkg == b.home.pkg {
				rank++
			}
			if rank > ranks[name] {
				ranks[name], p.classes[name] = rank, u.binary(t.Name)
				delete(p.broken, name)
			}
		}
	}
}

func (p *program) Info() lang.Info {
	info := lang.Info{
		Toolchain: describe(p.config.JDK),
		Repairs:   slices.Clone(p.repairs),
		Entries:   []lang.EntryKind{lang.Harness},
		Lacking:   p.shortfall,
		Workshops: p.workshops,
	}
	if !p.foreign {
		info.Entries = append(info.Entries, lang.Calls, lang.Tests)
	}
	if p.javaFX != "" {
		info.Toolchain += ", " + p.javaFX
	}
	if names := slices.Sorted(maps.Keys(p.broken)); len(names) > 0 {
		info.LeftOut = &lang.UnbuiltError{Words: p.broken[names[0]]}
	}
	return info
}

func (p *program) Open(ctx context.Context, e lang.Entry) (lang.Runners, error) {
	switch e.Kind {
	case lang.Main, lang.Runs:
		runners, err := p.start(ctx, &p.own, p.main, e)
		runners.ByHand = p.byHand
		return runners, err
	case lang.Harness:
		test, ok := p.harness[e.Name[strings.LastIndexByte(e.Name, '.')+1:]]
		if !ok {
			return lang.Runners{}, fmt.Errorf("the assignment's harness has no class %s", e.Name)
		}
		return p.start(ctx, &p.tests, test, e)
	case lang.Calls:
		runners, err := p.start(ctx, &p.driven, entry{class: driver.Class}, e)
		classes := driver.Classes{Compiled: p.classes, Broken: p.broken}
		return runners.Wrap(classes.Subject), err
	case lang.Tests:
		return p.openTests(ctx)
	}
	return lang.Runners{}, errors.ErrUnsupported
}

// start makes the image's machine if this is its first entry.
func (p *program) start(ctx context.Context, from *image, e entry, way lang.Entry) (_ lang.Runners, err error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	switch {
	case e.err != nil:
		err = e.err
	case p.closed:
		err = errors.New("the program has been closed")
	case from.machine == nil:
		from.machine, err = p.newMachine(ctx, from)
	}
	if err != nil {
		return lang.Runners{}, err
	}
	if way.Hosted() {
		return from.machine.Hosted(e.class, way, p.provided), nil
	}
	return from.machine.Runner(e.class), nil
}

func (p *program) newMachine(ctx context.Context, from *image) (*jvm.Machine, error) {
	config := p.config
	config.Classes, config.Files, config.Trusted = from.classes, from.files, from.trusted
	config.Original = from.original
	if from == &p.driven {
		jar, err := config.JDK.Helpers(ctx, driver.Helper, driver.Sources)
		if err != nil {
			return nil, err
		}
		config.Files, config.Jars, config.Paced = p.own.files, []string{jar}, false
	}
	return jvm.New(ctx, config)
}

// Close ends every process and removes every file.
func (p *program) Close() (err error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.closed, err = true, errors.Join(p.units.close(), os.RemoveAll(p.shelf))
	for _, from := range []*image{&p.own, &p.tests, &p.driven} {
		if from.machine != nil {
			err = errors.Join(err, from.machine.Close())
			from.machine = nil
		}
	}
	if p.park != nil {
		err, p.park = errors.Join(err, p.park()), nil
	}
	return err
}
