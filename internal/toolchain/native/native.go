// Package native builds and runs the programs that start quickly enough to need no
// fast path: C, C++ and Go, and whatever the user's own commands build and run.
package native

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"

	"github.com/umpire/umpire/internal/proc"
	"github.com/umpire/umpire/internal/sandbox"
	"github.com/umpire/umpire/internal/submission"
	"github.com/umpire/umpire/internal/toolchain/build"
)

func executableName() string {
	if runtime.GOOS == "windows" {
		return "program.exe"
	}
	return "program"
}

// A binary is what a compiler made of a submission.
type binary struct {
	code []byte
	// entry is the source file that has main.
	entry   string
	repairs []string
	// driven says that entry is provided, and uses the submission's code.
	driven bool
}

// install puts the binary where the boxes of config can run it, and nothing can change it.
func (b *binary) install(
	config sandbox.Config, tool string, r build.Request, data []submission.File,
) (*build.Pooled, error) {
	folder, err := sandbox.TempDir(config.Level)
	if err != nil {
		return nil, err
	}
	bin := filepath.Join(folder, "bin")
	if err := build.Install(bin, submission.File{Path: executableName(), Data: b.code}); err != nil {
		return nil, errors.Join(err, os.RemoveAll(folder))
	}
	config = r.Conditions(config)
	config.Read = append([]string{folder}, config.Read...)
	return &build.Pooled{
		Tool: tool, Changes: append(b.repairs, r.MainRepairs(b.entry)...), Driven: b.driven,
		Folder: folder, Pool: sandbox.NewPool(config, build.Workspace(data, b.entry)),
		Spec: proc.Spec{Argv: []string{filepath.Join(bin, executableName())}, Limits: r.Limits, Paced: r.Paced},
	}, nil
}

// buildWithAny tries the usual tool, and the others if that refuses the code or lacks something.
// If all fail, the first that found a real mistake has the last word.
func buildWithAny[T interface{ name() string }](
	usual T, others func() []T, attempt func(T) (*build.Pooled, error),
) (*build.Pooled, error) {
	program, verdict := attempt(usual)
	if !curable(verdict) {
		return program, verdict
	}
	refuser := usual
	for _, tool := range others() {
		program, err := attempt(tool)
		if err == nil {
			repair := fmt.Sprintf("Built with %s, since %s cannot build it.", tool.name(), usual.name())
			program.Changes = append(program.Changes, repair)
			return program, nil
		}
		_, settled := unbuilt(verdict)
		if _, refused := unbuilt(err); !curable(err) || refused && !settled {
			verdict, refuser = err, tool
		}
		if !curable(err) {
			break
		}
	}
	if words, refused := unbuilt(verdict); refused {
		return nil, &build.UnbuiltError{Words: words, Toolchain: refuser.name()}
	}
	return nil, verdict
}

// curable reports whether another toolchain might do better.
func curable(err error) bool {
	return errors.As(err, new(*build.UnbuiltError)) || errors.As(err, new(*build.MissingError))
}

// asProgram keeps a nil pointer from becoming a program.
func asProgram(p *build.Pooled, err error) (build.Program, error) {
	if err != nil {
		return nil, err
	}
	return p, nil
}

// unbuilt returns the compiler's words if err blames the submission.
func unbuilt(err error) (words string, ok bool) {
	if refusal, ok := errors.AsType[*build.UnbuiltError](err); ok {
		return refusal.Words, true
	}
	return "", false
}

func filesOf(sources []build.Source) []submission.File {
	files := make([]submission.File, len(sources))
	for i, s := range sources {
		files[i] = s.File
	}
	return files
}
