package python

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"maps"
	"math"
	"path"
	"runtime"
	"slices"
	"strings"

	"github.com/umpire/umpire/internal/lang"
	"github.com/umpire/umpire/internal/lists"
)

// A plan says how to run a submission.
type plan struct {
	python *interpreter
	// refusal is set, and nothing else, if this Python cannot compile the program.
	refusal error
	wants   []want
	// driven says that a provided file starts the submission's code.
	driven bool
	// entry is a key of files, and original the same file as the student named it.
	entry, original string
	files           map[string][]byte
	// used are the files that the program needs.
	used []*module
	// root, if set, is added to the module path.
	root     string
	asModule bool
	// helpers are the other files that are needed and compile.
	helpers []string
	// uses holds the installed modules that the program imports, and preload those
	// that may be imported in advance.
	uses, preload []string
	repairs       []string
	// hiding is as in a lang.Workshop, and read as in a lang.Revision.
	hiding, read []string
}

// shortfall counts what the interpreter lacks for the program.
func (p *plan) shortfall() int {
	if p.refusal != nil {
		return math.MaxInt
	}
	return len(lists.Where(p.wants, func(w want) bool { return !w.guarded }))
}

// inert are the standard modules that keep nothing of the process that imported them.
// Module random reseeds itself in a fork.
const inert = `__future__ abc argparse array ast bisect calendar cmath collections collections.abc contextlib copy csv
	dataclasses datetime decimal enum fileinput fractions functools heapq io itertools json logging math numbers
	operator os os.path pathlib pprint queue random re shlex statistics string struct textwrap time traceback
	types typing unicodedata warnings`

func (all modules) sorted() []*module {
	return slices.SortedFunc(maps.Values(all), func(a, b *module) int { return strings.Compare(a.Path, b.Path) })
}

// drives reports whether a provided file imports the submission's code.
func (all modules) drives(s lang.Source) bool {
	return s.Provided && slices.ContainsFunc(all.closure(all[s.Path], false), func(m *module) bool {
		return !m.Provided
	})
}

func (all modules) chooseEntry(r lang.Request) (*module, error) {
	var candidates []lang.Source
	imported := map[*module]bool{}
	for _, m := range all.sorted() {
		closure := all.closure(m, false)
		// A provided file is the program only as a launcher of the submission's own.
		if m.Provided && !all.drives(m.Source) && (m.Path != r.Main || !slices.Contains(r.Fixed, m.Path)) {
			continue
		}
		candidates = append(candidates, m.Source)
		for _, other := range closure[1:] {
			imported[other] = imported[other] || lang.Central(m.Source) && m.Acts
		}
	}
	if len(candidates) == 0 {
		return nil, errors.New("the submission has no Python file of its own")
	}
	about := func(holds func(*module) bool) func(lang.Source) bool {
		return func(s lang.Source) bool { return holds(all[s.Path]) }
	}
	chosen, err := r.ChooseMain(candidates, all.drives,
		about(func(m *module) bool { return m.Acts && !bytes.Contains(m.Data, []byte("print_hi('PyCharm')")) }),
		about(func(m *module) bool { return !slices.ContainsFunc(m.Imports, isTestFramework) }),
		lang.Central,
		about(func(m *module) bool {
			return all.readsInput(m) || lang.NamedMain(m.Path) && len(all.closure(m, false)) > 1
		}),
		about(func(m *module) bool { return lang.InPlace(m.Source) && all.readsInput(m) && !imported[m] }),
		about(func(m *module) bool { return lang.NamedMain(m.Path) }),
		about(func(m *module) bool { return !imported[m] }),
		lang.Top,
		about(func(m *module) bool { return m.Guard }),
		lang.Own,
	)
	return all[chosen.Path], err
}

func isTestFramework(i importing) bool { return i.Module == "unittest" || i.Module == "pytest" }

// refusal says why Python cannot compile these files, or is nil.
func refusal(python *interpreter, certain []*module) error {
	refused := lists.Where(certain, func(m *module) bool { return m.Error != "" })
	if len(refused) == 0 {
		return nil
	}
	if slices.ContainsFunc(refused, func(m *module) bool { return m.Newer == 0 }) {
		complaints := lists.Map(refused, func(m *module) string { return m.Error })
		words := lang.Words(python.name() + " cannot compile this:\n" + strings.Join(complaints, "\n"))
		return &lang.UnbuiltError{Words: words, Toolchain: python.name()}
	}
	newest := slices.MaxFunc(refused, func(a, b *module) int { return a.Newer - b.Newer })
	return newerPython(python, newest.Newer, newest.Path)
}

func (all modules) plan(python *interpreter, r lang.Request) (*plan, error) {
	repairs, err := all.adopt(r)
	if err != nil {
		return nil, err
	}
	entry, err := all.chooseEntry(r)
	if err != nil {
		return nil, err
	}
	certain := all.closure(entry, true)
	if err := refusal(python, certain); err != nil {
		return &plan{python: python, refusal: err}, nil
	}
	p := &plan{
		python: python, original: entry.Path, driven: all.drives(entry.Source), files: map[string][]byte{},
		repairs: append(repairs, r.MainRepairs(entry.Path)...),
	}
	needed, wrapper := all.closure(entry, false), ""
	for _, m := range needed {
		p.wants = append(p.wants, all.wantsOf(python, entry, m)...)
		for _, i := range m.Imports {
			l, sure := all.follow(entry, m, i), i.Certain && slices.Contains(certain, m)
			top, _, _ := strings.Cut(i.Module, ".")
			p.root, wrapper = cmp.Or(p.root, l.root), cmp.Or(wrapper, l.wrapper)
			switch {
			case i.Level > 0:
				p.asModule = p.asModule || m == entry && sure
			case len(l.to) == 0:
				p.uses = append(p.uses, top)
				if sure && slices.Contains(strings.Fields(inert), i.Module) && !slices.Contains(p.preload, i.Module) {
					p.preload = append(p.preload, i.Module)
				}
			}
		}
	}
	if p.asModule && path.Dir(entry.Path) == "." {
		wrapper = cmp.Or(wrapper, "submission")
	}
	if wrapper != "" {
		p.root = "."
	}
	p.used = needed
	p.layOut(all, needed, wrapper)
	return p, nil
}

// layOut fills in the files, of which the first that is needed is the entry point.
func (p *plan) layOut(all modules, needed []*module, wrapper string) {
	p.entry = path.Join(wrapper, p.original)
	if wrapper != "" {
		p.repairs = append(p.repairs, fmt.Sprintf("Ran the files as the package %s, as their imports expect.", wrapper))
	}
	for _, m := range all.sorted() {
		name := path.Join(wrapper, m.Path)
		p.files[name] = m.Data
		if m.Shadows {
			p.preload = nil // a standard module might import the submission's in its place
			p.hiding = append(p.hiding, m.given)
		}
		switch {
		case !slices.Contains(needed, m):
			if !m.Provided && m.Error != "" {
				p.repairs = append(p.repairs,
					fmt.Sprintf("Left out %s, which does not compile and is not needed.", m.Path))
			} else if !m.Provided && m.Acts {
				p.repairs = append(p.repairs, fmt.Sprintf("Took %s for the program, and not %s.", p.original, m.Path))
			}
			continue
		case m.Repaired != "":
			p.files[name], p.repairs = []byte(m.Repaired), append(p.repairs, m.Repairs...)
		}
		if m != needed[0] && m.Error == "" {
			p.helpers = append(p.helpers, name)
		}
	}
}

// argument names the entry point so that it cannot be taken for an option.
func (p *plan) argument() string {
	if strings.HasPrefix(p.entry, "-") {
		return "./" + p.entry
	}
	return p.entry
}

// forkable reports whether the program cannot tell the fork server from a fresh run.
// It could by looking into the interpreter, or by asking whether typed input is waiting.
func (p *plan) forkable(paced bool) bool {
	telling := []string{"inspect", "gc", "ctypes", "resource", "tracemalloc"}
	if paced {
		telling = append(telling, "select", "selectors", "asyncio", "fcntl")
	}
	return runtime.GOOS == "linux" && !p.asModule &&
		!slices.ContainsFunc(p.uses, func(m string) bool { return slices.Contains(telling, m) })
}

// selfContained reports whether a run of the program leaves nothing behind but its own modules.
func (p *plan) selfContained() bool {
	return len(p.hiding) == 0 && !slices.ContainsFunc(p.used, func(m *module) bool { return !m.SelfContained })
}
