package build

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"github.com/umpire/umpire/internal/lang"
	"github.com/umpire/umpire/internal/proc"
	"github.com/umpire/umpire/internal/sandbox"
	"github.com/umpire/umpire/internal/source"
)

// ExecutableName is what a compiler should call the program that it makes.
func ExecutableName() string {
	if runtime.GOOS == "windows" {
		return "program.exe"
	}
	return "program"
}

// A Binary is what a compiler made of a submission. It starts quickly enough to need no fast path.
type Binary struct {
	Code []byte
	// Entry is the source file that has main.
	Entry   string
	Repairs []string
	// Driven says that Entry is provided, and uses the submission's code.
	Driven bool
	// Libraries are the shared ones that it is installed with. LibraryPath lists the folders of others.
	Libraries   []source.File
	LibraryPath []string
	// ByHand is the shell command with which a student builds it as ./program.
	ByHand string
}

// Install puts the binary where the boxes of config can run it, and nothing can change it.
func (b *Binary) Install(config sandbox.Config, tool string, r lang.Request, data []source.File) (lang.Program, error) {
	fresh, err := b.Pooled(config, r, data)
	if err != nil {
		return nil, err
	}
	repairs := append(b.Repairs, r.MainRepairs(b.Entry)...)
	return fresh.Program(lang.Info{Toolchain: tool, Repairs: repairs, Driven: b.Driven}), nil
}

// Pooled is Install for a caller that makes the program itself.
func (b *Binary) Pooled(config sandbox.Config, r lang.Request, data []source.File) (*Pooled, error) {
	folder, err := sandbox.TempDir(config.Level)
	if err != nil {
		return nil, err
	}
	bin := filepath.Join(folder, "bin")
	if err := Install(bin, append(b.Libraries, source.File{Path: ExecutableName(), Data: b.Code})...); err != nil {
		return nil, errors.Join(err, os.RemoveAll(folder))
	}
	config.Read = append([]string{folder}, config.Read...)
	if len(b.Libraries)+len(b.LibraryPath) > 0 {
		folders := strings.Join(append([]string{bin}, b.LibraryPath...), ":")
		config.Env = append(slices.Clip(config.Env), "LD_LIBRARY_PATH="+folders)
	}
	// Its real path differs each time, and would show in a usage message.
	const start = "./program"
	program := filepath.Join(bin, ExecutableName())
	return &Pooled{
		Folder: folder,
		Pool:   sandbox.NewPool(Conditions(config, r.Vary), lang.Workspace(data, b.Entry)),
		Spec:   proc.Spec{Argv: []string{program}, Alias: start, Limits: r.Limits, Paced: r.Paced},
		ByHand: lang.ByHand{Build: b.ByHand, Start: start}, Provided: r.Provided,
	}, nil
}

// WithAny tries the usual compiler, and the others if that refuses the code or lacks something.
// If all fail, the first that found a real mistake has the last word.
func WithAny[T fmt.Stringer](usual T, others func() []T, attempt func(T) (lang.Program, error)) (lang.Program, error) {
	program, verdict := attempt(usual)
	if !Curable(verdict) {
		return program, verdict
	}
	refuser := usual
	for _, tool := range others() {
		program, err := attempt(tool)
		if err == nil {
			repair := fmt.Sprintf("Built with %s, since %s cannot build it.", tool, usual)
			return lang.WithRepairs(program, append(program.Info().Repairs, repair)), nil
		}
		if !Curable(err) {
			return nil, err
		}
		if lang.Unbuilt(err) != nil && lang.Unbuilt(verdict) == nil {
			verdict, refuser = err, tool
		}
	}
	if unbuilt := lang.Unbuilt(verdict); unbuilt != nil {
		return nil, &lang.UnbuiltError{Words: unbuilt.Words, Toolchain: refuser.String()}
	}
	return nil, verdict
}

// Curable reports whether another compiler might do better.
func Curable(err error) bool {
	return lang.Unbuilt(err) != nil || errors.As(err, new(*lang.MissingError))
}

// WithoutMain renames a text's function main, and keeps all else in its place. It also returns the repair.
func WithoutMain(l *source.Language, f source.File, driver string) (text []byte, repair string) {
	text = f.Data
	for _, t := range slices.Backward(slices.Collect(l.Lex(string(f.Data)))) {
		if t.Text == "main" && bytes.HasPrefix(bytes.TrimSpace(text[t.End():]), []byte("(")) {
			text = slices.Concat(text[:t.Start], []byte("students_"), text[t.Start:])
		}
	}
	return text, fmt.Sprintf("Left out the main function of %s: the assignment's %s is the program.", f.Path, driver)
}

// SecondMain is the repair for a file that is left out for having a main too.
func SecondMain(file, entry string) string {
	return fmt.Sprintf("Left out %s, which has a second main function: %s is the program.", file, entry)
}
