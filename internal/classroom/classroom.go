// Package classroom grades a whole class into a folder, and publishes that folder's marks and pages.
package classroom

import (
	"context"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"runtime"
	"slices"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/umpire/umpire/internal/choice"
	"github.com/umpire/umpire/internal/grade"
	"github.com/umpire/umpire/internal/intake"
	"github.com/umpire/umpire/internal/result"
	"github.com/umpire/umpire/internal/store"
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
}

// A Run is a class that is ready to be judged.
type Run struct {
	Class *result.Class
	// Kept counts this shard's results that still hold, and Due its submissions to judge.
	Kept int
	Due  []intake.Submission

	grader  *grade.Grader
	dir     store.Dir
	options grade.Options
}

// Prepare records the class in dir, and finds out what has changed since the last run.
func Prepare(g *grade.Grader, download *intake.Download, dir store.Dir, o Options) (*Run, error) {
	a := g.Assignment
	r := &Run{grader: g, dir: dir, options: o.Options, Class: &result.Class{
		Format: result.Format, Assignment: a.Name, Title: a.Title, MaxScore: a.MaxScore(), Policy: a.Policy,
		Seed: o.Seed, Cases: o.Cases, Layout: download.Layout, Shards: o.Shards, Unused: download.Unused,
	}}
	key, err := json.Marshal([]any{version.Build(), a.Name, a.Hash, a.Settings, a.Limits, o.Seed, o.Cases, o.Fresh, o.Commands})
	if err != nil {
		return nil, err
	}
	r.Class.Run = fmt.Sprintf("%.16x", sha256.Sum256(key))
	if err := r.mayReplace(); err != nil {
		return nil, err
	}
	for i, s := range download.Submissions {
		s.Shard = i%o.Shards + 1
		r.Class.Students = append(r.Class.Students, s.Student)
		if s.Shard != o.Shard {
			continue
		}
		if old, err := dir.Result(r.Class, s.Student); err == nil && !worthRetrying(old) {
			r.Kept++
		} else {
			r.Due = append(r.Due, s)
		}
	}
	if o.Shards == 1 {
		dir.Tidy()
	}
	return r, dir.WriteClass(r.Class)
}

// mayReplace keeps one assignment's results and adjustments from being taken for another's.
func (r *Run) mayReplace() error {
	old, err := r.dir.Class()
	switch {
	case errors.Is(err, store.ErrNewer):
		return err
	case err == nil && old.Assignment != r.Class.Assignment && old.Title != r.Class.Title:
		return fmt.Errorf("%s holds the results of %s; give --out another folder", r.dir, old.Assignment)
	}
	return nil
}

// worthRetrying is true of what the machine may have been to blame for.
func worthRetrying(r *result.Result) bool {
	return !r.Unclear && r.Incomplete() && slices.ContainsFunc(r.Rules, func(rule result.Rule) bool {
		return rule.Status == result.NotJudged && rule.Failure == nil
	})
}

// Judge stores a result for each submission that is due, and calls done after each. It
// stops only if ctx ends or a result cannot be stored.
func (r *Run) Judge(ctx context.Context, done func()) error {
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
			judged.Run, judged.Upload = r.Class.Run, s.Upload
			defer done()
			return r.dir.WriteResult(s.ID, judged)
		})
	}
	return jobs.Wait()
}

func (r *Run) judge(ctx context.Context, s intake.Submission) *result.Result {
	o := r.options
	// A few submissions share the jobs among their cases.
	o.Jobs = max(1, o.Jobs/len(r.Due))
	o.Invocation.Target = []string{s.ID}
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
		err = fmt.Errorf("judging took over %v; try this submission alone with `umpire check`, and enter its score in the adjustments", limit)
	}
	if err != nil {
		return r.grader.Refused(s.ID, err, o)
	}
	return judged
}
