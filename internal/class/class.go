// Package class grades a whole class into a folder, and publishes that folder's marks and pages.
package class

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/umpire/umpire/internal/choice"
	"github.com/umpire/umpire/internal/class/code"
	"github.com/umpire/umpire/internal/class/folder"
	"github.com/umpire/umpire/internal/class/intake"
	"github.com/umpire/umpire/internal/grade"
	"github.com/umpire/umpire/internal/lists"
	"github.com/umpire/umpire/internal/result"
	"github.com/umpire/umpire/internal/version"
)

// patience is how long 1,000 cases of one submission may hold up the class, given a CPU.
const patience = 15 * time.Minute

// Options say how to grade.
type Options struct {
	// Options are for each submission, but Jobs is the total.
	grade.Options
	// Shard counts from 1 to Shards.
	Shard, Shards int
	// Commands are the custom ones that build and run a submission, if any.
	Commands []string
	// Check is the class's.
	Check []string
	// Source is the path of the download.
	Source string
	// RerunAt gives the Rerun for a submission that lies at a path.
	RerunAt func(path string) grade.Rerun
	// CanvasMax, if not 0, replaces the class's.
	CanvasMax float64
}

// A Run is a class that is ready to be judged.
type Run struct {
	Class *result.Class
	// Kept are this shard's submissions whose verdicts still hold, and Due those to judge.
	Kept, Due []intake.Submission
	// Guess, if not empty, tells the instructor that the folder was of an assignment with another name or title.
	Guess string

	grader  *grade.Grader
	dir     folder.Dir
	options Options
	// conditions is that of a result whose verdicts hold.
	conditions string
	// old is the class that the folder holds, if any.
	old *result.Class
}

// Prepare finds out what has changed since the last run into dir. It writes nothing.
func Prepare(ctx context.Context, g *grade.Grader, download *intake.Download, dir folder.Dir, o Options) (*Run, error) {
	a := g.Assignment
	common := hash(version.Build(), a.Settings, a.Limits, o.Seed, o.Cases, o.Fresh, o.Commands)
	r := &Run{grader: g, dir: dir, options: o, Class: &result.Class{
		Format: result.Format, Assignment: a.Name, Title: a.Title, MaxScore: a.MaxScore(), Policy: a.Policy,
		Seed: o.Seed, Cases: o.Cases, Layout: download.Layout, Shards: o.Shards, Unused: download.Unused,
		Identity: a.Identity(), Check: o.Check, CanvasMax: o.CanvasMax, Warnings: slices.Clone(download.Warnings),
		// Shards may run on machines that differ, so the machine is no part of this.
		Run: hash(common, a.Name, a.Hash),
	}}
	r.conditions = hash(common, a.VerdictHash, g.Tools.Level.String(), g.Tools.Fingerprint(ctx))
	if old, err := dir.Class(); errors.Is(err, folder.ErrNewer) {
		return nil, err
	} else if err == nil {
		if err := r.mayReplace(old); err != nil {
			return nil, err
		}
		r.old, r.Class.CanvasMax = old, cmp.Or(o.CanvasMax, old.CanvasMax)
	}
	for i, s := range download.Submissions {
		s.Shard = i%o.Shards + 1
		r.Class.Students = append(r.Class.Students, s.Student)
		switch {
		case s.Shard != o.Shard:
		case r.rescored(s) != nil:
			r.Kept = append(r.Kept, s)
		default:
			r.Due = append(r.Due, s)
		}
	}
	if r.old != nil && (r.old.Run == r.Class.Run || len(r.Kept) > 0) {
		r.Class.JudgingWarnings = r.old.JudgingWarnings
	}
	return r, ctx.Err()
}

func hash(parts ...any) string {
	key, _ := json.Marshal(parts) // texts and whole numbers always can be
	return fmt.Sprintf("%.16x", sha256.Sum256(key))
}

// rescored is a submission's stored result with today's points, or nil if it must be judged again.
func (r *Run) rescored(s intake.Submission) *result.Result {
	old, err := r.dir.StoredResult(s.ID)
	if err != nil || old.Conditions != r.conditions || old.Upload != s.Upload || worthRetrying(old) {
		return nil
	}
	// New points can make it matter that a rule was not judged.
	if !r.grader.Rescore(old, r.optionsFor(s)) || worthRetrying(old) {
		return nil
	}
	return old
}

// worthRetrying is true of what the machine may have been to blame for. That includes a failure
// that would not repeat, unless it was a wrong line.
func worthRetrying(r *result.Result) bool {
	return !r.Unclear && r.Incomplete() && slices.ContainsFunc(r.Rules, func(rule result.Rule) bool {
		return rule.Status == result.NotJudged && (rule.Failure == nil || rule.Failure.Got == "")
	})
}

// Judge stores the class, and a result for each of the shard's submissions. It calls done after
// each that was due, and stops only if ctx ends or something cannot be stored.
func (r *Run) Judge(ctx context.Context, done func()) error {
	if err := r.begin(); err != nil {
		return err
	}
	jobs, ctx := errgroup.WithContext(ctx)
	jobs.SetLimit(r.options.Jobs)
	for _, s := range r.Due {
		jobs.Go(func() error {
			if ctx.Err() != nil {
				return ctx.Err()
			}
			judged := r.judge(ctx, s)
			if ctx.Err() != nil {
				return ctx.Err()
			}
			defer done()
			return cmp.Or(r.keepCode(s), r.store(s, judged))
		})
	}
	// The results so far are kept, and so must be the warnings that go with them.
	return cmp.Or(jobs.Wait(), r.warn(r.grader.Warnings()))
}

func (r *Run) begin() error {
	if r.options.Shards == 1 {
		r.dir.Tidy()
	}
	if err := remember(r.dir, r.old); err != nil {
		return err
	}
	if err := r.dir.WriteClass(r.Class); err != nil {
		return err
	}
	for _, s := range r.Kept {
		if kept := r.rescored(s); kept != nil {
			if err := r.store(s, kept); err != nil {
				return err
			}
		}
		if r.dir.Code(s.Student) == nil {
			if err := r.keepCode(s); err != nil {
				return err
			}
		}
	}
	return nil
}

func (r *Run) store(s intake.Submission, judged *result.Result) error {
	judged.Run, judged.Upload, judged.Conditions = r.Class.Run, s.Upload, r.conditions
	r.keepCopy(s, judged)
	return r.dir.WriteResult(s.ID, judged)
}

// keepCode lets the folder show what was judged without the download.
func (r *Run) keepCode(s intake.Submission) error {
	kept := &result.Code{Files: []result.CodeFile{}}
	_ = func() (err error) { // what cannot be read has no code, and its result says why
		defer choice.Catch(&err)
		tree, err := s.Read()
		if err == nil {
			kept = code.Of(r.grader.Prepared(tree, false), r.grader.Assignment.Structure.Starter)
		}
		return err
	}()
	kept.Format, kept.Upload = result.Format, s.Upload
	return r.dir.WriteCode(s.ID, kept)
}

// warn stores the warnings that came up in judging, beside those of other shards.
func (r *Run) warn(warnings []string) error {
	if len(warnings) == 0 {
		return nil
	}
	class, err := r.dir.Class()
	if err != nil {
		return err
	}
	class.JudgingWarnings = lists.Set(slices.Concat(class.JudgingWarnings, warnings))
	return r.dir.WriteClass(class)
}

func (r *Run) judge(ctx context.Context, s intake.Submission) *result.Result {
	o := r.optionsFor(s)
	// A few submissions share the jobs among their cases.
	o.Jobs = max(1, o.Jobs/len(r.Due))
	limit := patience * time.Duration(max(1, r.options.Jobs/runtime.GOMAXPROCS(0))*min(max(1, o.Cases/1000), 1000))
	ctx, cancel := context.WithTimeout(ctx, limit)
	defer cancel()
	judged, err := func() (_ *result.Result, err error) {
		defer choice.Catch(&err)
		tree, err := s.Read()
		if err != nil {
			return nil, err
		}
		return r.grader.Submission(ctx, s.ID, tree, o)
	}()
	if errors.Is(err, context.DeadlineExceeded) {
		err = fmt.Errorf("judging took over %v; try this submission alone with `umpire check`, "+
			"and enter its score in the adjustments", limit)
	}
	if err != nil {
		return r.grader.Refused(s.ID, err, o)
	}
	return judged
}

// original is the path at which `umpire check` finds a submission as it was judged, or "" if it has
// none: it lies in a zip, in several entries, or under names that an LMS has changed.
func (r *Run) original(s intake.Submission) string {
	if r.Class.Layout != "folder" || len(s.Entries) != 1 {
		return ""
	}
	path := filepath.Join(r.options.Source, filepath.FromSlash(s.Entries[0]))
	if _, err := os.Stat(path); err != nil {
		return ""
	}
	return path
}

// copyName differs for each upload, so that no copy is ever stale or overwritten.
func copyName(s intake.Submission) string { return fmt.Sprintf("rerun/%s-%.8s", s.ID, s.Upload) }

// optionsFor gives a submission the commands that repeat its failures.
func (r *Run) optionsFor(s intake.Submission) grade.Options {
	o := r.options.Options
	o.Edits = true
	o.Rerun = r.options.RerunAt(cmp.Or(r.original(s), r.dir.Path(copyName(s))))
	return o
}

// keepCopy writes the folder that a result's commands name, if they name one of ours.
func (r *Run) keepCopy(s intake.Submission, judged *result.Result) {
	failed := slices.ContainsFunc(judged.Rules, func(rule result.Rule) bool { return rule.Failure != nil })
	if !failed || r.original(s) != "" {
		return
	}
	err := r.dir.WriteFolder(copyName(s), func(path string) error {
		tree, err := s.Read()
		if err != nil {
			return err
		}
		return tree.Write(path)
	})
	// A file name that this disk refuses must not stop the class, and no command is better than a false one.
	for _, rule := range judged.Rules {
		if err != nil && rule.Failure != nil {
			rule.Failure.Rerun = ""
		}
	}
}
