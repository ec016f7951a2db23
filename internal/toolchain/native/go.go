package native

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

	"github.com/umpire/umpire/internal/sandbox"
	"github.com/umpire/umpire/internal/submission"
	"github.com/umpire/umpire/internal/toolchain/build"
)

// Go returns the Go toolchain. It calls the compiler and the linker itself, so that no
// submission can reach a build cache, a module proxy or cgo.
func Go(level sandbox.Level) build.Language { return &golang{level: level} }

type golang struct {
	level         sandbox.Level
	found, newest build.Memo[goInstallation]

	mu sync.Mutex
	// library holds the compiled standard packages, which boxes can only read.
	library  string
	archives map[*goInstallation]map[string]string // by import path
}

type goInstallation struct {
	program                                      string
	GOROOT, GOTOOLDIR, GOVERSION, GOEXE, GOCACHE string
}

// goEnvironment keeps the user's settings from changing what is built.
var goEnvironment = []string{
	"GOTOOLCHAIN=local", "CGO_ENABLED=0", "GOFLAGS=-buildvcs=false", "GOWORK=off", "GO111MODULE=on", "GOPROXY=off",
	"GOENV=off", "GOOS=", "GOARCH=", "GOEXPERIMENT=", "GOAMD64=", "GOARM64=",
}

func (*golang) Name() string            { return "Go" }
func (*golang) Claims(file string) bool { return path.Ext(file) == ".go" }

func (l *golang) Close() error {
	l.mu.Lock()
	defer l.mu.Unlock()
	library := l.library
	l.library, l.archives = "", nil
	return os.RemoveAll(library)
}

func (l *golang) Find(ctx context.Context) (string, error) {
	g, err := l.find(ctx)
	if err != nil {
		return "", err
	}
	return g.name() + " (" + g.GOROOT + ")", nil
}

func (g *goInstallation) name() string { return "Go " + strings.TrimPrefix(g.GOVERSION, "go") }

func (g *goInstallation) tool(name string) string { return filepath.Join(g.GOTOOLDIR, name+g.GOEXE) }

// isStandard is the only check on a name before it reaches the go command, outside the sandbox.
func (g *goInstallation) isStandard(importPath string) bool {
	if !standardPath.MatchString(importPath) || privatePath.MatchString(importPath) {
		return false
	}
	files, _ := os.ReadDir(filepath.Join(g.GOROOT, "src", importPath))
	for _, f := range files {
		if path.Ext(f.Name()) == ".go" {
			return true
		}
	}
	return false
}

// standard returns the library's folder, and an import configuration that covers these
// standard packages. They are compiled once, into the user's own Go cache.
func (l *golang) standard(ctx context.Context, g *goInstallation, packages []string) (library, config string, err error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.library == "" {
		if l.library, err = sandbox.TempDir(l.level); err != nil {
			return "", "", err
		}
		l.archives = map[*goInstallation]map[string]string{}
	}
	if l.archives[g] == nil {
		l.archives[g] = map[string]string{}
	}
	var wanted []string
	for _, name := range append(packages, "runtime") {
		if _, known := l.archives[g][name]; !known {
			wanted = append(wanted, name)
		}
	}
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
func (l *golang) export(ctx context.Context, g *goInstallation, packages []string) error {
	if filepath.IsAbs(g.GOCACHE) && os.MkdirAll(g.GOCACHE, 0o777) == nil {
		for range 2 {
			if l.exportFrom(ctx, g, g.GOCACHE, packages) == nil {
				return nil
			}
		}
	}
	return l.exportFrom(ctx, g, filepath.Join(l.library, "cache"), packages)
}

func (l *golang) exportFrom(ctx context.Context, g *goInstallation, cache string, packages []string) error {
	env := append([]string{"GOCACHE=" + cache}, goEnvironment...)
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
	source, err := os.Open(from)
	if err != nil {
		return err
	}
	target, err := os.Create(to)
	if err != nil {
		return errors.Join(err, source.Close())
	}
	hash := sha256.New()
	_, err = io.Copy(io.MultiWriter(target, hash), source)
	if err = errors.Join(err, target.Chmod(0o644), target.Close(), source.Close()); err != nil {
		return err
	}
	if want, cached := strings.CutSuffix(filepath.Base(from), "-d"); cached && want != fmt.Sprintf("%x", hash.Sum(nil)) {
		return errors.Join(errors.New(from+" is damaged"), os.Remove(from))
	}
	return nil
}

func (l *golang) Build(ctx context.Context, r build.Request) (build.Program, error) {
	usual, err := l.find(ctx)
	if err != nil {
		return nil, err
	}
	return asProgram(buildWithAny(usual,
		func() []*goInstallation { return l.others(ctx, usual) },
		func(g *goInstallation) (*build.Pooled, error) {
			sources, data := build.Sources(r, l.Claims)
			j := &goJob{goInstallation: g, request: r, data: data, files: readGoFiles(sources, g.GOVERSION)}
			b, err := l.run(ctx, j)
			if words, refused := unbuilt(err); refused {
				err = cmp.Or(l.selfTest(ctx, g), j.tooOld(words), err)
			}
			if err != nil {
				return nil, err
			}
			return b.install(sandbox.Config{Level: l.level}, g.name(), r, data)
		}))
}

// selfTest tells a compiler that can build nothing from a submission that does not compile.
func (l *golang) selfTest(ctx context.Context, g *goInstallation) error {
	trivial := build.Source{File: submission.File{Path: "trivial.go", Data: []byte("package main\nfunc main() {}\n")}}
	_, err := l.run(ctx, &goJob{goInstallation: g, files: []*goFile{outline(trivial)}})
	if words, refused := unbuilt(err); refused {
		return fmt.Errorf("%s builds nothing on this machine; install it again: %s", g.name(), words)
	}
	return err
}

func (l *golang) run(ctx context.Context, j *goJob) (*binary, error) {
	entry, err := j.chooseEntry()
	if err != nil {
		return nil, err
	}
	j.readModule(entry)
	library, config, err := l.standard(ctx, j.goInstallation, j.standardImports())
	if err != nil {
		return nil, err
	}
	box := sandbox.Config{Level: l.level, Read: []string{j.GOTOOLDIR, library}}
	if j.bench, err = build.NewWorkbench(ctx, box); err != nil {
		return nil, err
	}
	defer j.bench.Close()
	files := slices.Clone(j.data)
	for _, f := range j.files {
		files = append(files, f.File)
	}
	if j.dir, err = j.bench.Shelve("src", files...); err != nil {
		return nil, err
	}
	return j.build(ctx, entry, config)
}
