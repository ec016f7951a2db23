package class

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/umpire/umpire/internal/class/intake"
	"github.com/umpire/umpire/internal/grade"
	"github.com/umpire/umpire/internal/result"
)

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
	path := cmp.Or(r.original(s), r.dir.Path(copyName(s)))
	o := r.options.Options
	o.Rerun = r.options.RerunAt(path)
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
