// Package native builds and runs the programs that start quickly enough to need no
// fast path: C, C++ and Go, and whatever the user's own commands build and run.
package native

import (
	"errors"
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
}

// install puts the binary where the boxes of config can run it, and nothing can change it.
func (b *binary) install(config sandbox.Config, tool string, r build.Request, data []submission.File) (build.Program, error) {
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
		Tool: tool, Changes: b.repairs, Folder: folder, Pool: sandbox.NewPool(config, build.Workspace(data, b.entry)),
		Spec: proc.Spec{Argv: []string{filepath.Join(bin, executableName())}, Limits: r.Limits, Paced: r.Paced},
	}, nil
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
