package native

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"go/version"
	"io"
	"os"
	"path"
	"path/filepath"
	"strings"
	"sync"

	"github.com/umpire/umpire/internal/sandbox"
	"github.com/umpire/umpire/internal/toolchain/build"
)

// Go returns the Go toolchain. It calls the compiler and the linker itself, so that no
// submission can reach a build cache, a module proxy or cgo.
func Go(level sandbox.Level) build.Language { return &golang{level: level} }

type golang struct {
	level sandbox.Level
	found build.Memo[goInstallation]

	mu sync.Mutex
	// library holds the compiled standard packages, which boxes can only read.
	library  string
	archives map[string]string // by import path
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

func (l *golang) find(ctx context.Context) (*goInstallation, error) {
	return l.found.Get(func() (*goInstallation, error) {
		for _, program := range build.Executables("go") {
			g := goInstallation{program: program}
			answer, err := build.Ask(ctx, goEnvironment, program, "env", "-json", "GOROOT", "GOTOOLDIR", "GOVERSION", "GOEXE", "GOCACHE")
			if err != nil || json.Unmarshal([]byte(answer), &g) != nil {
				continue
			}
			g.GOVERSION, _, _ = strings.Cut(g.GOVERSION, " ")
			g.GOTOOLDIR, err = filepath.EvalSymlinks(g.GOTOOLDIR)
			if err == nil && version.Compare(g.GOVERSION, "go1.18") >= 0 && build.Reachable(l.level, g.tool("compile"), g.tool("link")) {
				return &g, nil
			}
		}
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		return nil, build.Missing("Go 1.18 or later, in a folder that the sandbox can read,", build.Packages{
			Apt: "golang-go", Dnf: "golang", Pacman: "go", Apk: "go", Mac: "brew install go", Winget: "GoLang.Go",
		})
	})
}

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
		l.archives = map[string]string{}
	}
	var wanted []string
	for _, name := range append(packages, "runtime") {
		if _, known := l.archives[name]; !known {
			wanted = append(wanted, name)
		}
	}
	if len(wanted) > 0 {
		if err := l.export(ctx, g, wanted); err != nil {
			return "", "", fmt.Errorf("cannot prepare Go's standard library: %w", err)
		}
	}
	for name, archive := range l.archives {
		if archive != "" {
			config += "packagefile " + name + "=" + archive + "\n"
		}
	}
	return l.library, config, nil
}

func (l *golang) export(ctx context.Context, g *goInstallation, packages []string) error {
	env := goEnvironment
	if !filepath.IsAbs(g.GOCACHE) || os.MkdirAll(g.GOCACHE, 0o777) != nil {
		env = append([]string{"GOCACHE=" + filepath.Join(l.library, "cache")}, env...)
	}
	argv := append([]string{g.program, "list", "-export", "-deps", "-f", "{{.ImportPath}}={{.Export}}"}, packages...)
	answer, err := build.Ask(ctx, env, argv...)
	if err != nil {
		return err
	}
	for line := range strings.SplitSeq(answer, "\n") { // each after those that it imports
		name, cached, _ := strings.Cut(line, "=")
		if _, known := l.archives[name]; known {
			continue
		}
		archive := ""
		if cached != "" {
			archive = filepath.Join(l.library, strings.ReplaceAll(name, "/", "+")+".a")
			if err := copyFile(cached, archive); err != nil {
				return err
			}
		}
		l.archives[name] = archive
	}
	return nil
}

// copyFile makes a copy that all may read. A link would share the cache's own file.
func copyFile(from, to string) error {
	source, err := os.Open(from)
	if err != nil {
		return err
	}
	defer source.Close()
	target, err := os.Create(to)
	if err != nil {
		return err
	}
	_, err = io.Copy(target, source)
	return errors.Join(err, target.Chmod(0o644), target.Close())
}

func (l *golang) Build(ctx context.Context, r build.Request) (build.Program, error) {
	g, err := l.find(ctx)
	if err != nil {
		return nil, err
	}
	sources, data := build.Sources(r, l.Claims)
	j := &goJob{goInstallation: g, data: data, files: readGoFiles(sources, g.GOVERSION)}
	entry, err := j.chooseEntry()
	if err != nil {
		return nil, err
	}
	j.readModule(entry)
	library, config, err := l.standard(ctx, g, j.standardImports())
	if err != nil {
		return nil, err
	}
	if j.bench, err = build.NewWorkbench(ctx, sandbox.Config{Level: l.level, Read: []string{g.GOTOOLDIR, library}}); err != nil {
		return nil, err
	}
	defer j.bench.Close()
	if j.dir, err = j.bench.Shelve("src", append(filesOf(sources), data...)...); err != nil {
		return nil, err
	}
	b, err := j.build(ctx, entry, config)
	if err != nil {
		return nil, err
	}
	return b.install(sandbox.Config{Level: l.level}, g.name(), r, data)
}
