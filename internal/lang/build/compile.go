// Package build is what toolchains share: finding tools on the machine, running a compiler in
// a sandbox (Workbench), and running what it made (Binary, Pooled).
package build

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/umpire/umpire/internal/lang"
	"github.com/umpire/umpire/internal/proc"
	"github.com/umpire/umpire/internal/sandbox"
	"github.com/umpire/umpire/internal/source"
	"github.com/umpire/umpire/internal/text"
)

const compileTime = 60 * time.Second

// A Workbench is a box for compiling, and a folder that it can read but not write.
type Workbench struct {
	*sandbox.Box
	// Shelf is the folder. Results that a later step needs are kept there.
	Shelf string
	spent time.Duration
}

// NewWorkbench starts a box that can read its shelf and what c names.
func NewWorkbench(ctx context.Context, c sandbox.Config) (*Workbench, error) {
	shelf, err := sandbox.TempDir(c.Level)
	if err != nil {
		return nil, err
	}
	c.Read, c.ScratchSize = append([]string{shelf}, c.Read...), 512<<20
	box, err := sandbox.Start(ctx, c)
	if err != nil {
		_ = os.RemoveAll(shelf)
		return nil, err
	}
	return &Workbench{Box: box, Shelf: shelf}, nil
}

// Close ends the box and removes the shelf.
func (w *Workbench) Close() {
	_, _ = w.Box.Close(), os.RemoveAll(w.Shelf)
}

// Shelve writes files into a folder of the shelf, and returns that folder.
func (w *Workbench) Shelve(folder string, files ...source.File) (string, error) {
	dir := filepath.Join(w.Shelf, folder)
	return dir, Install(dir, files...)
}

// Install writes files so that a box can read and run them, whatever the umask. Dir must
// lie below a sandbox.TempDir, whose own mode keeps others out.
func Install(dir string, files ...source.File) error {
	defer proc.HoldStarts()()
	if err := (&source.Tree{Files: files}).Write(dir); err != nil {
		return err
	}
	return filepath.WalkDir(dir, func(path string, _ os.DirEntry, err error) error {
		if err != nil {
			return err
		}
		return os.Chmod(path, 0o755)
	})
}

// troubleWords match a tool's report of trouble with the machine. A student can write them too.
var troubleWords = text.Pattern(`(?i)no space left on device|disk quota exceeded|too many open files|` +
	`input/output error|resource temporarily unavailable|cannot allocate memory|internal compiler error|` +
	`signal terminated program|terminated with signal|failed due to signal|signal: killed|` +
	`failed to create new OS thread|cannot execute|unable to execute command|` +
	`error while loading shared libraries|\s[\w+.-]+: (command )?not found\n`)

// Trouble returns what hints that a step failed through the machine, or "". It proves nothing.
func Trouble(r proc.Result) string {
	switch {
	case r.Exit == 0 || proc.Stopped(r.Abort):
		return ""
	case signalled(r):
		return fmt.Sprint("status ", r.Exit)
	}
	return strings.TrimSpace(string(troubleWords().Find(r.Stderr)))
}

func signalled(r proc.Result) bool { return r.Exit > 128 && r.Exit < 160 }

// Compile runs one step of a build, and again if it may have met passing trouble. It returns
// an *lang.UnbuiltError if the tool refuses the code or breaks our limits. Before blaming the
// student, the caller must see that the tool can build anything at all.
func (w *Workbench) Compile(ctx context.Context, s proc.Spec) (proc.Result, error) {
	result, err := w.compile(ctx, s)
	if Trouble(result) != "" {
		return w.compile(ctx, s)
	}
	return result, err
}

func (w *Workbench) compile(ctx context.Context, s proc.Spec) (proc.Result, error) {
	s.Limits = proc.Limits{Time: compileTime, Output: 128 << 20, Memory: 2 << 30, Processes: 64}
	if w.spent > 2*compileTime {
		return proc.Result{}, fmt.Errorf("building was given up after %v: remove the files that the program does "+
			"not need", 2*compileTime)
	}
	result, err := w.Run(ctx, s)
	if err != nil {
		return result, err
	}
	w.spent += result.CPU
	if result.Abort == proc.Timeout {
		w.spent += max(0, compileTime-result.CPU)
	}
	said := string(result.Stderr)
	if said == "" { // Go's compiler complains on its standard output
		said = string(result.Stdout[:min(len(result.Stdout), lang.MaxWords)])
	}
	said = strings.NewReplacer(filepath.Join(w.Shelf, "src")+"/", "", w.Shelf+"/", "", w.Dir()+"/", "").Replace(said)
	switch tool := filepath.Base(s.Argv[0]); {
	case result.Exit == 0 && result.Abort == "":
		return result, nil
	case proc.Stopped(result.Abort):
		return result, &lang.UnbuiltError{Words: lang.Words("building was stopped: " + result.Detail + "\n" + said)}
	case signalled(result):
		return result, fmt.Errorf("%s ended unexpectedly with status %d: %s",
			tool, result.Exit, lang.Words(result.Detail+"\n"+said))
	case strings.TrimSpace(said) == "":
		said = fmt.Sprintf("building ended with status %d and no message", result.Exit)
	}
	return result, &lang.UnbuiltError{Words: lang.Words(said)}
}
