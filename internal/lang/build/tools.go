package build

import (
	"bufio"
	"context"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/umpire/umpire/internal/lists"
	"github.com/umpire/umpire/internal/sandbox"
)

// Tools are what a box needs in order to run some installed programs.
type Tools struct {
	Level sandbox.Level
	// Read is what the box may read.
	Read []string
	path []string
}

// Config is that of a box that can run the programs.
func (t *Tools) Config() sandbox.Config {
	c := sandbox.Config{Level: t.Level, Read: lists.Set(t.Read)}
	c.Env = []string{sandbox.PathVariable(t.Level, t.path...)}
	if t.Level != sandbox.None {
		// Node.js does not start if it can see OpenSSL's settings but not read them.
		c.Env = append(c.Env, "OPENSSL_CONF="+os.DevNull)
	}
	return c
}

// Find adds the first program of that name that a box can run, and returns its path or "".
func (t *Tools) Find(ctx context.Context, name string) string {
	for _, program := range Executables(name) {
		program = Unshim(ctx, program)
		if t.Add(ctx, program) {
			if dir := filepath.Dir(program); dir != "/usr/bin" && dir != "/bin" && !slices.Contains(t.path, dir) {
				t.path = append(t.path, dir)
			}
			return program
		}
	}
	return ""
}

// Add adds a program, its installation and its interpreter, if a box can read them.
func (t *Tools) Add(ctx context.Context, program string) bool {
	target, err := filepath.EvalSymlinks(program)
	if err != nil {
		return false
	}
	paths := slices.Concat(installation(program), installation(target))
	if strings.Contains(target, "/jvm/") { // Debian's JDKs link into /etc
		settings, _ := filepath.Glob("/etc/java*")
		paths = append(paths, settings...)
	}
	if !Reachable(t.Level, paths...) {
		return false
	}
	known := slices.Contains(t.Read, program)
	t.Read = append(append(t.Read, program), paths...)
	if words := shebang(target); len(words) > 0 && !known {
		t.Add(ctx, words[0])
		isProgram := func(w string) bool { return w[0] != '-' }
		if at := slices.IndexFunc(words[1:], isProgram); at >= 0 && filepath.Base(words[0]) == "env" {
			t.Find(ctx, words[1+at])
		}
	}
	return true
}

func shebang(program string) []string {
	f, err := os.Open(program)
	if err != nil {
		return nil
	}
	defer f.Close()
	line, _ := bufio.NewReader(io.LimitReader(f, 256)).ReadString('\n')
	if rest, ok := strings.CutPrefix(line, "#!"); ok {
		return strings.Fields(rest)
	}
	return nil
}

// Unshim asks a version manager such as pyenv, rbenv, asdf or rustup for the real program.
func Unshim(ctx context.Context, program string) string {
	dir, name := filepath.Dir(program), filepath.Base(program)
	managers := []string{filepath.Join(dir, "rustup")}
	if filepath.Base(dir) == "shims" {
		root := filepath.Dir(dir)
		manager := strings.TrimPrefix(filepath.Base(root), ".")
		managers = append([]string{filepath.Join(root, "bin", manager)}, Executables(manager)...)
	} else if !strings.HasPrefix(name, "rust") && name != "cargo" {
		return program
	}
	for _, manager := range managers {
		if answer, err := Ask(ctx, nil, manager, "which", name); err == nil && filepath.IsAbs(answer) {
			return answer
		}
	}
	return program
}

// installation returns a program with the libraries of the prefix that it was installed under.
// A folder that may hold the user's own work is never taken for a prefix.
func installation(program string) []string {
	bin := filepath.Dir(program)
	prefix := filepath.Dir(bin)
	home, _ := os.UserHomeDir()
	work, _ := os.Getwd()
	holds := func(dir string) bool { return Within(dir, prefix) }
	switch {
	case filepath.Base(bin) != "bin":
		return []string{program}
	case IsVirtual(prefix) || slices.Contains([]string{"/", "/usr", "/usr/local"}, prefix):
		return append(Libraries(prefix), program)
	case len(Existing(prefix, "lib")) == 0 || prefix == filepath.Join(home, ".local") ||
		slices.ContainsFunc([]string{home, work, os.TempDir()}, holds):
		return []string{program}
	}
	return append(Libraries(prefix), bin) // a toolchain's programs start each other
}

// Within reports whether a path is dir or lies in it.
func Within(path, dir string) bool {
	relative, err := filepath.Rel(dir, path)
	return err == nil && filepath.IsLocal(relative)
}
