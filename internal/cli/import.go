package cli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/umpire/umpire/internal/assignment"
	"github.com/umpire/umpire/internal/assignment/importer"
	"github.com/umpire/umpire/internal/builtin"
	"github.com/umpire/umpire/internal/source"
	"github.com/umpire/umpire/internal/text"
)

// importTests is init with --import. The folder is new, or has only hidden files.
func (a *app) importTests(ctx context.Context, dir string, f initFlags) (err error) {
	var solution *source.Tree
	if f.solution != "" {
		if solution, err = source.Read(f.solution); err != nil {
			return err
		}
	}
	imported, err := importer.Read(f.imported, solution)
	if err != nil {
		return err
	}
	_, absent := os.Lstat(dir)
	as, err := writeImport(ctx, imported, dir)
	if err != nil {
		for _, name := range source.Paths(append(imported.Tests().Files, imported.Rest().Files...)) {
			top, _, _ := strings.Cut(name, "/")
			_ = os.RemoveAll(filepath.Join(dir, top)) // the first error is the one to tell
		}
		if absent != nil {
			_ = os.Remove(dir)
		}
		return err
	}
	dir = builtin.AsPath(dir)
	told := fmt.Sprintf("Wrote %s with %s to %s.\n",
		text.Count(len(as.Rules), "rule"), text.Count(len(as.Samples), "case"), text.ShellQuote(dir))
	if omissions := imported.Omissions(); omissions != "" {
		told += fmt.Sprintf("\nLeft out or changed (the whole list is in %s):\n%s\n",
			filepath.Join(dir, importer.ListName), omissions)
	}
	told += fmt.Sprintf("Next:\n  umpire audit --no-mutants %s\n  umpire check %[1]s SUBMISSION\n",
		text.ShellQuote(dir))
	_, err = fmt.Fprint(a.stdout, text.Safe(told))
	return err
}

func writeImport(ctx context.Context, imported *importer.Import, dir string) (*assignment.Assignment, error) {
	if err := imported.Tests().Write(dir); err != nil {
		return nil, err
	}
	as, err := assignment.Load(os.DirFS(dir), dir, assignment.Options{})
	if err != nil {
		return nil, fmt.Errorf("the tests make no valid assignment, so nothing was written: %w", err)
	}
	// These are somebody else's programs, so without a sandbox they are not run at all.
	g, done, unconfined := new(toolFlags).grader(as)
	if unconfined == nil {
		defer done()
	}
	imported.Settle(func(tree *source.Tree) (time.Duration, error) {
		if unconfined != nil {
			return 0, errUnconfined
		}
		return g.Time(ctx, tree)
	})
	if ctx.Err() != nil {
		return nil, ctx.Err()
	}
	return as, imported.Rest().Write(dir)
}

var errUnconfined = errors.New("it was not tried, as this machine has no sandbox")
