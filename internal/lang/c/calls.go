package c

import (
	"cmp"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"slices"

	"github.com/umpire/umpire/internal/disk/cache"
	"github.com/umpire/umpire/internal/lang"
	"github.com/umpire/umpire/internal/lang/build"
	"github.com/umpire/umpire/internal/lang/build/memcheck"
	"github.com/umpire/umpire/internal/lang/c/caller"
	"github.com/umpire/umpire/internal/lang/snippet/ccode"
	"github.com/umpire/umpire/internal/lists"
	"github.com/umpire/umpire/internal/proc"
	"github.com/umpire/umpire/internal/source"
	"github.com/umpire/umpire/internal/text"
)

// A callsJob builds the program that calls a submission's functions: see package caller.
type callsJob struct {
	*cJob
	solution *ccode.Library
	binding  *caller.Binding
	units    []*unit
	// hosts are in the order of the units.
	hosts []*caller.Host
}

// forCalls returns nil unless the assignment has calls in C or C++.
func (j *cJob) forCalls() *callsJob {
	needs := j.request.Needs
	if needs.Language == nil || !source.CPP.Takes(needs.Language) {
		return nil
	}
	own := *j
	own.calls, own.includes = true, readIncludes(lang.Sources(j.request, j.claims))
	solution := ccode.Solution(needs.Language, needs.Solution, j.request.Provided)
	own.called = lists.Set(lists.Map(solution.Functions, func(f *ccode.Function) string { return f.Name }))
	return &callsJob{cJob: &own, solution: solution}
}

// errOnlyCPP is for a submission in C, which cannot have the functions that are asked for.
var errOnlyCPP = errors.New("the assignment's functions can only be written in C++, and the submission is in C")

// litter matches what lets a case leave something behind that a fork would not be rid of.
var litter = text.Pattern(`\b(f(re)?open(_s)?|o?fstream|filesystem|open(at)?|creat|mk(dir|stemp|fifo)|rename|` +
	`unlink|system|popen|v?fork|syscall|mmap|kill)\b`)

// offer adds the entry to a program. The job's bench must be open.
func (c *callsJob) offer(ctx context.Context, program *lang.Extended) error {
	if runtime.GOOS != "linux" {
		return errors.New("calls in C and C++ need Linux; judge the assignment there, or in a Linux container")
	}
	if !c.plus && slices.ContainsFunc(c.solution.Named(c.request.Needs.Words), (*ccode.Function).NeedsCPP) {
		return errOnlyCPP
	}
	code, err := c.build(ctx)
	if err != nil {
		return err
	}
	program.About.Repairs = lists.Add(program.About.Repairs, c.repairs(c.inUse(), c.suspects())...)
	litters := slices.ContainsFunc(c.linked, func(u *unit) bool {
		return litter().MatchString(c.includes.code(u.Path))
	})
	c.offerWorkshop(program, lang.Calls, func(revised *cJob, code []byte) (lang.Program, error) {
		x := &lang.Extended{Openers: map[lang.EntryKind]func(context.Context, lang.Entry) (lang.Runners, error){}}
		return x, (&callsJob{cJob: revised, binding: c.binding}).install(x, code, litters)
	})
	return c.install(program, code, litters)
}

func (c *callsJob) install(program *lang.Extended, code []byte, litters bool) error {
	pooled, err := c.binary(code).Pooled(c.config, c.request, c.data)
	if err != nil {
		return err
	}
	pooled.Spec.Paced = false
	driver, forks := memcheck.Offer(pooled.Program(lang.Info{}), c.buildChecked), &caller.Forks{Fresh: pooled}
	program.Ends = append(program.Ends, forks.Close, driver.Close)
	program.Openers[lang.Calls] = func(ctx context.Context, e lang.Entry) (lang.Runners, error) {
		opened, err := driver.Open(ctx, lang.Entry{MemorySafe: e.MemorySafe})
		runners := lang.Runners{Fresh: opened.Fresh}
		if !e.MemorySafe && !c.request.Fresh && !litters {
			runners.Fast = forks
		}
		return runners.Wrap(c.binding.Subject), err
	}
	return nil
}

// inUse returns the files of the submission and the assignment that the program is made of.
func (c *callsJob) inUse() []*unit {
	return lists.Without(c.linked, func(u *unit) bool { return u.Path == runtimeObject || u.Path == emptyUnit })
}

// suspects returns the units that were left out because they do not compile.
func (c *callsJob) suspects() []*unit {
	return lists.Where(c.units, func(u *unit) bool { return u.refusal != "" && !c.defines(u) })
}

func (c *callsJob) build(ctx context.Context) (code []byte, err error) {
	if err := c.survey(ctx); err != nil {
		return nil, err
	}
	for again := true; again; {
		if c.binding, err = caller.Bind(c.solution, c.request.Needs.Words, c.hosts, c.choose); err != nil {
			return nil, err
		}
		if again, err = c.compileHosts(ctx); err != nil {
			return nil, err
		}
	}
	if err := c.blame(ctx); err != nil {
		return nil, err
	}
	if err := c.gather(ctx); err != nil {
		return nil, err
	}
	var refusal error
	err = c.binding.Link(func(table []byte) (string, error) {
		c.table = table
		if code, refusal = c.link(ctx, c.linked); lang.Unbuilt(refusal) != nil {
			// A provided file in C cannot see the functions of a student who has written C++.
			if c.plus && slices.ContainsFunc(c.inUse(), func(u *unit) bool { return !u.prebuilt && !c.isPlus(u) }) {
				return "", errMixed
			}
			return refusal.Error(), nil
		}
		return "", refusal
	})
	if err == nil && refusal != nil {
		err = c.refuse(ctx, c.units, refusals(c.units)+refusal.Error())
	}
	return code, err
}

// blame returns an error if the machine lacks what a file needs, or if nothing of the student's compiles.
func (c *callsJob) blame(ctx context.Context) error {
	own := lists.Where(c.units, func(u *unit) bool { return !c.isGiven(u.Source) && u.Path != emptyUnit })
	broken := lists.Where(own, func(u *unit) bool { return u.refusal != "" })
	works := slices.ContainsFunc(own, func(u *unit) bool { return u.refusal == "" && c.defines(u) })
	if works {
		broken = lists.Where(broken, c.defines)
	}
	if len(broken) == 0 {
		return nil
	}
	err := c.refuse(ctx, broken, cmp.Or(refusals(broken), broken[0].refusal))
	if works && lang.Unbuilt(err) != nil {
		return nil
	}
	return err
}

// compileHosts compiles each unit that has glue. It reports whether it found one broken, which changes the binding.
func (c *callsJob) compileHosts(ctx context.Context) (again bool, err error) {
	for i := 0; i < len(c.units); i++ {
		u, glue := c.units[i], c.binding.Glue(c.hosts[i])
		if glue == nil {
			continue
		}
		glued := *u
		glued.dialect = c.settled(u)
		glued.glue = fmt.Sprintf("umpire-glue-%d", i)
		if err := c.shelveOurs(source.File{Path: glued.glue, Data: glue}); err != nil {
			return false, err
		}
		if err := c.compile(ctx, &glued); err != nil {
			return false, err
		}
		switch {
		case glued.object != "":
			*u = glued
		case u.object == "": // nobody has tried it without the glue yet
			if err := c.compileAlone(ctx, u); err != nil {
				return false, err
			}
			return true, c.read(ctx, i)
		case c.binding.Drop(glued.refusal):
			i--
		default:
			return false, fmt.Errorf("%s compiles, but not with the code that calls its functions; mark it by hand\n%s",
				u.Path, glued.refusal)
		}
	}
	return false, nil
}

const runtimeObject = "umpire-driver.o"

// gather settles the units to link: those with glue, what they need, and our main program.
func (c *callsJob) gather(ctx context.Context) error {
	c.linked = lists.Where(c.units, func(u *unit) bool { return u.glue != "" })
	for _, u := range lists.Where(c.linked, func(*unit) bool { return len(c.units) > 2 }) {
		if err := c.readSymbols(ctx, u); err != nil {
			return err
		}
	}
	for _, u := range slices.Clone(c.linked) {
		needed, err := c.needed(u, c.units)
		if err != nil {
			return err
		}
		c.linked = lists.Add(c.linked, needed...)
	}
	if err := c.separate(ctx); err != nil {
		return err
	}
	object, err := c.runtime(ctx)
	if err != nil {
		return err
	}
	main := &unit{Source: lang.Source{File: source.File{Path: runtimeObject, Data: object}}, prebuilt: true}
	c.linked = append(c.linked, main)
	return errors.Join(c.shelveOurs(main.File), c.compile(ctx, main))
}

var plainName = text.Pattern(`^(?:_Z(\d+))?(\w+)`)

// separate renames what several units define, as files do that were each a program by itself.
func (c *callsJob) separate(ctx context.Context) error {
	for i, u := range c.linked {
		for symbol, alone := range u.defines {
			parts := plainName().FindStringSubmatch(symbol)
			taken := slices.ContainsFunc(c.linked[:i], func(other *unit) bool { return other.defines[symbol] })
			if !alone || !taken || parts == nil {
				continue
			}
			size := len(parts[2])
			_, _ = fmt.Sscan(parts[1], &size) // a name in C has no size
			name := parts[2][:min(size, len(parts[2]))]
			u.options = append(u.options, fmt.Sprintf("-D%s=%s_%d", name, name, i))
		}
		if u.options = lists.Set(u.options); len(u.options) > 0 {
			if err := c.compileEach(ctx, []*unit{u}); err != nil || u.object == "" {
				return cmp.Or[error](err, &lang.UnbuiltError{Words: u.refusal})
			}
		}
	}
	return nil
}

func (j *cJob) shelveOurs(f source.File) error {
	j.ours = append(lists.Without(j.ours, func(old source.File) bool { return old.Path == f.Path }), f)
	if err := os.RemoveAll(filepath.Join(j.prebuilt, f.Path)); err != nil {
		return err
	}
	_, err := j.bench.Shelve("provided", f)
	return err
}

// runtime returns the object of our main program, which is compiled once on a machine.
func (c *callsJob) runtime(ctx context.Context) ([]byte, error) {
	name := fmt.Sprintf("%x", sha256.Sum256(append([]byte(c.version+runtime.GOARCH), caller.Runtime...)))
	dir, err := cache.Entry("c", name[:16], func(dir string) error {
		argv := []string{c.program, "-c", "-w", "-O1", "-fPIC", "-fno-builtin", "-o", runtimeObject, "-x", "c", "-"}
		if _, err := c.bench.Compile(ctx, proc.Spec{Argv: argv, Stdin: caller.Runtime}); err != nil {
			return fmt.Errorf("cannot compile the driver of calls; see umpire doctor: %s", err.Error())
		}
		object, err := c.bench.Fetch(runtimeObject)
		return cmp.Or(err, build.Install(dir, source.File{Path: runtimeObject, Data: object}))
	})
	if err != nil {
		return nil, err
	}
	return os.ReadFile(filepath.Join(dir, runtimeObject))
}
