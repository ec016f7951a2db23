package java

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/umpire/umpire/internal/submission"
	"github.com/umpire/umpire/internal/toolchain/build"
	"github.com/umpire/umpire/internal/toolchain/java/jdk"
	"github.com/umpire/umpire/internal/toolchain/java/jvm"
)

// A Program is a Java submission, built in whole or in part.
type Program struct {
	config  jvm.Config // without Classes and Files
	repairs []string
	sources []submission.File
	classes map[string]string
	broken  map[string]string
	main    entry
	harness map[string]entry
	// shortfall is what Whole returns.
	shortfall error
	// javaFX names the JavaFX in use, and application is the class that a harness starts.
	javaFX, application string
	// studied are the units that Facts describes, and unstudied the classes of the rest.
	studied   []*unit
	unstudied []string

	mu     sync.Mutex
	closed bool
	// own is the program, and tests is the harness with what it uses of the program.
	own, tests image
	// driven is what a driver can call.
	driven image
}

// An entry is a class to start, or the reason that there is none.
type entry struct {
	class string
	err   error
}

// An image is what one JVM gets to see.
type image struct {
	classes map[string][]byte
	files   []submission.File
	trusted func(class string) bool
	machine *jvm.Machine // made when first needed
}

func newProgram(j *jdk.JDK, r build.Request) *Program {
	return &Program{
		config:  jvm.Config{JDK: j, Limits: r.Limits, Paced: r.Paced, Fresh: r.Fresh, Vary: r.Vary},
		classes: map[string]string{}, broken: map[string]string{}, harness: map[string]entry{},
		own:   image{files: dataFiles(r.Tree.Files, r.Provided)},
		tests: image{files: dataFiles(r.Java.Harness, r.Tree.Files, r.Provided)},
	}
}

func isSourceFile(f submission.File) bool { return isSource(f.Path) }

// dataFiles are the files that are not code. Of two with one path, the earlier wins.
func dataFiles(groups ...[]submission.File) []submission.File {
	code := []string{".java", ".class", ".py", ".c", ".h", ".cc", ".cpp", ".cxx", ".hpp", ".go"}
	var files []submission.File
	seen := map[string]bool{}
	for _, f := range slices.Concat(groups...) {
		if !seen[f.Path] && !slices.Contains(code, strings.ToLower(path.Ext(f.Path))) {
			seen[f.Path] = true
			files = append(files, f)
		}
	}
	return files
}

// list records the sources in use, and the classes of the program's own image.
func (b *builder) list(p *Program, compiled, used []*unit) {
	for _, u := range b.own {
		if slices.Contains(used, u) {
			p.sources = append(p.sources, submission.File{Path: u.path, Data: []byte(u.repaired())})
		}
	}
	slices.SortFunc(p.sources, func(a, b submission.File) int { return strings.Compare(a.Path, b.Path) })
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

// Toolchain names the JDK, and JavaFX if the program uses it.
func (p *Program) Toolchain() string {
	if p.javaFX != "" {
		return describe(p.config.JDK) + ", " + p.javaFX
	}
	return describe(p.config.JDK)
}

// Repairs say in a sentence each what building changed or left out.
func (p *Program) Repairs() []string { return slices.Clone(p.repairs) }

// Sources are the student's files that were compiled, under their original paths.
// They are repaired, with every line at its original number.
func (p *Program) Sources() []submission.File { return slices.Clone(p.sources) }

// Classes maps the simple name of each compiled class, nested and provided ones too,
// to its binary name. Where names collide, it holds the class that is to be judged.
func (p *Program) Classes() map[string]string { return maps.Clone(p.classes) }

// Broken maps the simple name of each class that a partial build had to leave out to
// the compiler's words. A class that the submission lacks is in neither map.
func (p *Program) Broken() map[string]string { return maps.Clone(p.broken) }

// Entry returns the program itself for "", and otherwise a harness class.
func (p *Program) Entry(ctx context.Context, name string) (build.Runner, error) {
	e, from := p.main, &p.own
	if name != "" {
		var ok bool
		if e, ok = p.harness[name[strings.LastIndexByte(name, '.')+1:]]; !ok {
			return build.Runner{}, fmt.Errorf("the assignment's harness has no class %s", name)
		}
		from = &p.tests
	}
	if e.err != nil {
		return build.Runner{}, e.err
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.closed {
		return build.Runner{}, errors.New("the program has been closed")
	}
	if from.machine == nil {
		config := p.config
		config.Classes, config.Files, config.Trusted = from.classes, from.files, from.trusted
		machine, err := jvm.New(ctx, config)
		if err != nil {
			return build.Runner{}, err
		}
		from.machine = machine
	}
	return from.machine.Runner(e.class), nil
}

// Close ends every process and removes every file.
func (p *Program) Close() error {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.closed = true
	var err error
	for _, from := range []*image{&p.own, &p.tests, &p.driven} {
		if from.machine != nil {
			err = errors.Join(err, from.machine.Close())
			from.machine = nil
		}
	}
	return err
}
