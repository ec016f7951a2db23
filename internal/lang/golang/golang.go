// Package golang builds programs in Go.
package golang

import (
	"cmp"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/umpire/umpire/internal/lang"
	"github.com/umpire/umpire/internal/lang/build"
	"github.com/umpire/umpire/internal/sandbox"
	"github.com/umpire/umpire/internal/source"
)

// New returns the Go toolchain. It calls the compiler and the linker itself, so that no
// submission can reach a build cache, a module proxy or cgo.
func New(level sandbox.Level) lang.Toolchain { return &toolchain{level: level} }

type toolchain struct {
	level         sandbox.Level
	found, newest build.Once[*installation]

	mu sync.Mutex
	// library holds the compiled standard packages, which boxes can only read.
	library  string
	archives map[*installation]map[string]string // by import path
}

type installation struct {
	program                                      string
	GOROOT, GOTOOLDIR, GOVERSION, GOEXE, GOCACHE string
}

// environment keeps the user's settings from changing what is built.
var environment = []string{
	"GOTOOLCHAIN=local", "CGO_ENABLED=0", "GOFLAGS=-buildvcs=false", "GOWORK=off", "GO111MODULE=on", "GOPROXY=off",
	"GOENV=off", "GOOS=", "GOARCH=", "GOEXPERIMENT=", "GOAMD64=", "GOARM64=",
}

func (*toolchain) Language() *source.Language { return source.Go }

func (l *toolchain) Close() error {
	l.mu.Lock()
	defer l.mu.Unlock()
	library := l.library
	l.library, l.archives = "", nil
	return os.RemoveAll(library)
}

func (l *toolchain) Find(ctx context.Context) (string, error) {
	g, err := l.find(ctx)
	if err != nil {
		return "", err
	}
	return g.String() + " (" + g.GOROOT + ")", nil
}

func (g *installation) String() string { return "Go " + strings.TrimPrefix(g.GOVERSION, "go") }

func (g *installation) tool(name string) string { return filepath.Join(g.GOTOOLDIR, name+g.GOEXE) }

// isStandard is the only check on a name before it reaches the go command, outside the sandbox.
func (g *installation) isStandard(importPath string) bool {
	if !standardPath().MatchString(importPath) || privatePath().MatchString(importPath) {
		return false
	}
	files, _ := os.ReadDir(filepath.Join(g.GOROOT, "src", importPath))
	return slices.ContainsFunc(files, func(f os.DirEntry) bool { return path.Ext(f.Name()) == ".go" })
}

// standard returns the library's folder, and an import configuration that covers these
// standard packages. They are compiled once, into the user's own Go cache.
func (l *toolchain) standard(
	ctx context.Context, g *installation, packages []string,
) (library, config string, err error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.library == "" {
		if l.library, err = sandbox.TempDir(l.level); err != nil {
			return "", "", err
		}
		l.archives = map[*installation]map[string]string{}
	}
	if l.archives[g] == nil {
		l.archives[g] = map[string]string{}
	}
	wanted := slices.DeleteFunc(slices.Concat(packages, []string{"runtime"}), func(name string) bool {
		_, known := l.archives[g][name]
		return known
	})
	if len(wanted) > 0 {
		if err := l.export(ctx, g, wanted); err != nil {
			return "", "", fmt.Errorf("cannot prepare Go's standard library: %w", err)
		}
	}
	for name, archive := range l.archives[g] {
		if archive != "" {
			config += "packagefile " + name + "=" + archive + "\n"
		}
	}
	return l.library, config, nil
}

// export does without the user's cache if that cannot be written, or is damaged beyond
// the files that copyArchive has removed.
func (l *toolchain) export(ctx context.Context, g *installation, packages []string) error {
	if filepath.IsAbs(g.GOCACHE) && os.MkdirAll(g.GOCACHE, 0o777) == nil {
		for range 2 {
			if l.exportFrom(ctx, g, g.GOCACHE, packages) == nil {
				return nil
			}
		}
	}
	return l.exportFrom(ctx, g, filepath.Join(l.library, "cache"), packages)
}

func (l *toolchain) exportFrom(ctx context.Context, g *installation, cache string, packages []string) error {
	env := append([]string{"GOCACHE=" + cache}, environment...)
	argv := append([]string{g.program, "list", "-export", "-deps", "-f", "{{.ImportPath}}={{.Export}}"}, packages...)
	answer, err := build.Ask(ctx, env, argv...)
	if err != nil {
		return err
	}
	archives := map[string]string{}
	for line := range strings.SplitSeq(answer, "\n") {
		name, cached, _ := strings.Cut(line, "=")
		if _, known := l.archives[g][name]; known {
			continue
		}
		archives[name] = ""
		if cached != "" {
			archives[name] = filepath.Join(l.library, g.GOVERSION+"+"+strings.ReplaceAll(name, "/", "+")+".a")
			err = errors.Join(err, copyArchive(cached, archives[name]))
		}
	}
	if err == nil {
		maps.Copy(l.archives[g], archives)
	}
	return err
}

// copyArchive makes a copy that all may read. A file of Go's cache is named for its hash, which
// Go does not check: a damaged one is removed, so that Go makes it again.
func copyArchive(from, to string) error {
	original, err := os.Open(from)
	if err != nil {
		return err
	}
	target, err := os.Create(to)
	if err != nil {
		return errors.Join(err, original.Close())
	}
	hash := sha256.New()
	_, err = io.Copy(io.MultiWriter(target, hash), original)
	if err = errors.Join(err, target.Chmod(0o644), target.Close(), original.Close()); err != nil {
		return err
	}
	if want, cached := strings.CutSuffix(filepath.Base(from), "-d"); cached &&
		want != fmt.Sprintf("%x", hash.Sum(nil)) {
		return errors.Join(errors.New(from+" is damaged"), os.Remove(from))
	}
	return nil
}

func (l *toolchain) Build(ctx context.Context, r lang.Request) (lang.Program, error) {
	usual, err := l.find(ctx)
	if err != nil {
		return nil, err
	}
	return build.WithAny(usual,
		func() []*installation { return l.others(ctx, usual) },
		func(g *installation) (lang.Program, error) {
			sources, data := lang.Sources(r, source.Go.Claims)
			j := &job{installation: g, request: r, data: data, files: readGoFiles(sources, g.GOVERSION)}
			b, err := l.run(ctx, j)
			if unbuilt := lang.Unbuilt(err); unbuilt != nil {
				err = cmp.Or(l.selfTest(ctx, g), j.tooOld(unbuilt.Words), err)
			}
			if err != nil {
				return nil, err
			}
			return b.Install(sandbox.Config{Level: l.level}, g.String(), r, data)
		})
}

// selfTest tells a compiler that can build nothing from a submission that does not compile.
func (l *toolchain) selfTest(ctx context.Context, g *installation) error {
	trivial := lang.Source{File: source.File{Path: "trivial.go", Data: []byte("package main\nfunc main() {}\n")}}
	_, err := l.run(ctx, &job{installation: g, files: []*goFile{outline(trivial)}})
	if unbuilt := lang.Unbuilt(err); unbuilt != nil {
		return fmt.Errorf("%s builds nothing on this machine; install it again: %s", g.String(), unbuilt.Words)
	}
	return err
}

func (l *toolchain) run(ctx context.Context, j *job) (*build.Binary, error) {
	entry, err := j.chooseEntry()
	if err != nil {
		return nil, err
	}
	j.readModule(entry)
	library, config, err := l.standard(ctx, j.installation, j.standardImports())
	if err != nil {
		return nil, err
	}
	box := sandbox.Config{Level: l.level, Read: []string{j.GOTOOLDIR, library}}
	if j.bench, err = build.NewWorkbench(ctx, box); err != nil {
		return nil, err
	}
	defer j.bench.Close()
	files := slices.Concat(j.data, lang.Files(sourcesOf(j.files)))
	if j.dir, err = j.bench.Shelve("src", files...); err != nil {
		return nil, err
	}
	return j.build(ctx, entry, config)
}
