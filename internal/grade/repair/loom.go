package repair

import (
	"cmp"
	"context"
	"errors"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strconv"

	"github.com/umpire/umpire/internal/grade/cases"
	"github.com/umpire/umpire/internal/grade/repair/edit"
	"github.com/umpire/umpire/internal/grade/repair/weave"
	"github.com/umpire/umpire/internal/lang"
	"github.com/umpire/umpire/internal/lang/build"
	"github.com/umpire/umpire/internal/lang/build/memcheck"
	"github.com/umpire/umpire/internal/lists"
	"github.com/umpire/umpire/internal/sandbox"
	"github.com/umpire/umpire/internal/source"
	"github.com/umpire/umpire/internal/source/shape"
)

// A loom runs the woven program, one case at a time.
type loom struct {
	program lang.Program
	// folder is set if the loom has had to make one.
	folder string
	cloths []*weave.Cloth
	// set is what each switch holds.
	set []setting
	// turns are what a run gets on the proof in hand. Runs and stops count down the budget.
	turns, runs, stops int
	// tooLong has the rules whose cases the woven program cannot finish, and which so tell nothing of an edit.
	tooLong map[*Rule]bool
}

type setting struct {
	edit  *edit.Edit
	turns int
}

// manyTimes the turns of the proof are allowed on other cases, which have not been shrunk.
const manyTimes = 30

// mostRounds bounds the builds in which edits that do not compile are weeded out.
const mostRounds = 7

// weave returns nil if nothing could be built.
func (s *Search) weave(ctx context.Context) (_ *loom, err error) {
	l := &loom{runs: s.Runs, stops: mostStops, set: make([]setting, len(s.Files)), tooLong: map[*Rule]bool{}}
	if s.Workshop.Shelf == "" {
		if l.folder, err = sandbox.TempDir(s.Level); err != nil {
			return nil, err
		}
	}
	shelf := cmp.Or(l.folder, s.Workshop.Shelf)
	switches := filepath.Join(shelf, "switches")
	edits := s.affordable()
	for i, f := range s.Files {
		own := lists.Where(edits, func(e *edit.Edit) bool { return e.File == f })
		l.cloths = append(l.cloths, weave.New(f, i, filepath.Join(switches, strconv.Itoa(i)), own))
		err = errors.Join(err, build.Install(switches, source.File{Path: strconv.Itoa(i)}))
	}
	for round, again := 0, err == nil; again && round < mostRounds; round++ {
		var refused []lang.Remark
		l.program, refused, err = s.Workshop.Rebuild(ctx, lang.Revision{
			Files: lists.Map(l.cloths, (*weave.Cloth).Woven), Read: []string{shelf},
		})
		if l.program != nil && err == nil {
			return l, nil
		}
		again = false
		for _, c := range l.cloths {
			own := lists.Where(refused, func(r lang.Remark) bool { return r.File == c.Path })
			again = c.Unpick(lists.Map(own, func(r lang.Remark) int { return r.Line })) || again
		}
	}
	return nil, errors.Join(err, os.RemoveAll(l.folder))
}

// affordable returns the likeliest edits, as far as there are runs for them and the compiler's time allows.
func (s *Search) affordable() []*edit.Edit {
	room := map[*source.Language]int{source.Python: math.MaxInt, source.Java: 30 << 10}[s.Workshop.Language]
	room, runs := cmp.Or(room, 200<<10), s.Runs
	sizes := map[*shape.File]func(*edit.Edit) int{}
	for _, f := range s.Files {
		sizes[f] = weave.Sizes(f)
	}
	return lists.Where(s.Edits, func(e *edit.Edit) bool {
		size := sizes[e.File](e)
		if e.Alone || size > room || runs == 0 {
			return false
		}
		room, runs = room-size, runs-1
		return true
	})
}

func (l *loom) close() { _, _ = l.program.Close(), os.RemoveAll(l.folder) }

func (l *loom) has(e *edit.Edit) bool {
	return slices.ContainsFunc(l.cloths, func(c *weave.Cloth) bool { return c.Has(e) })
}

// calibrate finds how many turns a rule's proof takes, and reports whether it fails in the woven program too.
func (l *loom) calibrate(ctx context.Context, rule *Rule, found *Finding) bool {
	const least, usual, forHangs, most = 2_000, 20_000, 200_000, 2_000_000
	hangs := cases.Hung(rule.Proof.Outcome)
	for l.turns = least; l.turns <= most; l.turns *= 10 {
		run, err := l.try(ctx, rule, nil, rule.Proof.Input, 1)
		if err != nil || !run.Failed() {
			return false
		}
		file, line, spent := weave.Spent(slices.Concat(run.Got.Stderr, run.Got.Stdout))
		if spent && hangs && l.turns >= usual && line > 0 && file < len(l.cloths) {
			c := l.cloths[file]
			found.File = file
			found.Loop = slices.IndexFunc(c.Tokens, func(t source.Token) bool { return c.LineAt(t.Start) >= line })
		}
		if hangs && (!spent || l.turns >= forHangs) {
			l.turns = usual
			return true
		} else if !spent {
			return true
		}
	}
	return false
}

// bytesOfRun is how much input takes as long as a run does by itself.
const bytesOfRun = 1000

var errSpent = errors.New("the budget is spent")

// try runs one case with an edit, which may be nil.
func (l *loom) try(ctx context.Context, rule *Rule, e *edit.Edit, input []byte, times int) (cases.Run, error) {
	if l.runs <= 0 || l.stops <= 0 {
		l.runs = 0
		return cases.Run{}, errSpent
	}
	// Only an error in the use of memory needs the slow build to show.
	entry := rule.Entry
	entry.MemorySafe = entry.MemorySafe && rule.Proof != nil && rule.Proof.Kind == memcheck.Kind
	l.runs -= l.cost(entry) + len(input)/bytesOfRun
	for i, c := range l.cloths {
		wanted := setting{turns: l.turns * times}
		if e != nil && e.File == c.File {
			wanted.edit = e
		}
		if l.set[i] != wanted {
			if err := os.WriteFile(c.Switch, c.Setting(wanted.edit, wanted.turns), 0o644); err != nil {
				return cases.Run{}, err
			}
			l.set[i] = wanted
		}
	}
	runners, err := l.program.Open(ctx, entry)
	if err != nil {
		return cases.Run{}, err
	}
	run, err := cases.Try(ctx, rule.Check, runners.Quickest(), input)
	if cases.Hung(run.Got) {
		l.stops--
	}
	return run, err
}

func (l *loom) cost(entry lang.Entry) int {
	const sanitized, bytesOfPython = 6, 3000
	if entry.MemorySafe {
		return sanitized
	} else if l.cloths[0].IsPython() { // which is compiled for each run
		return 1 + lists.Sum(l.cloths, func(c *weave.Cloth) int { return len(c.Text) })/bytesOfPython
	}
	return 1
}

func (l *loom) passes(ctx context.Context, rule *Rule, e *edit.Edit, input []byte, times int) bool {
	run, err := l.try(ctx, rule, e, input, times)
	return err == nil && !run.Failed()
}
