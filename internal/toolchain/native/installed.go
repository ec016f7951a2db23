package native

import (
	"bufio"
	"context"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/umpire/umpire/internal/sandbox"
	"github.com/umpire/umpire/internal/toolchain/build"
)

// A kit is what a box needs in order to run some installed programs.
type kit struct {
	level      sandbox.Level
	read, path []string
}

func (k *kit) config() sandbox.Config {
	c := sandbox.Config{Level: k.level, Read: slices.Compact(slices.Sorted(slices.Values(k.read)))}
	if k.level != sandbox.None {
		c.Env = []string{"PATH=" + strings.Join(append(slices.Clip(k.path), "/usr/bin", "/bin"), string(filepath.ListSeparator))}
	}
	return c
}

// find adds the first program of that name that a box can run, and returns its path or "".
func (k *kit) find(ctx context.Context, name string) string {
	for _, program := range build.Executables(name) {
		if program = unshim(ctx, program); k.add(ctx, program) {
			if dir := filepath.Dir(program); dir != "/usr/bin" && dir != "/bin" && !slices.Contains(k.path, dir) {
				k.path = append(k.path, dir)
			}
			return program
		}
	}
	return ""
}

// add adds a program, its installation and its interpreter, if a box can read them.
func (k *kit) add(ctx context.Context, program string) bool {
	target, err := filepath.EvalSymlinks(program)
	if err != nil {
		return false
	}
	paths := slices.Concat(installation(program), installation(target))
	if strings.Contains(target, "/jvm/") { // Debian's JDKs link into /etc
		settings, _ := filepath.Glob("/etc/java*")
		paths = append(paths, settings...)
	}
	if !build.Reachable(k.level, paths...) {
		return false
	}
	known := slices.Contains(k.read, program)
	k.read = append(append(k.read, program), paths...)
	if words := shebang(target); len(words) > 0 && !known {
		k.add(ctx, words[0])
		if at := slices.IndexFunc(words[1:], func(w string) bool { return w[0] != '-' }); at >= 0 && filepath.Base(words[0]) == "env" {
			k.find(ctx, words[1+at])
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

// unshim asks a version manager such as pyenv, rbenv, asdf or rustup for the real program.
func unshim(ctx context.Context, program string) string {
	dir, name := filepath.Dir(program), filepath.Base(program)
	managers := []string{filepath.Join(dir, "rustup")}
	if filepath.Base(dir) == "shims" {
		root := filepath.Dir(dir)
		manager := strings.TrimPrefix(filepath.Base(root), ".")
		managers = append([]string{filepath.Join(root, "bin", manager)}, build.Executables(manager)...)
	} else if !strings.HasPrefix(name, "rust") && name != "cargo" {
		return program
	}
	for _, manager := range managers {
		if answer, err := build.Ask(ctx, nil, manager, "which", name); err == nil && filepath.IsAbs(answer) {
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
	holds := func(dir string) bool { return within(dir, prefix) }
	switch {
	case filepath.Base(bin) != "bin":
		return []string{program}
	case build.IsVirtual(prefix) || slices.Contains([]string{"/", "/usr", "/usr/local"}, prefix):
		return append(build.Libraries(prefix), program)
	case len(build.Existing(prefix, "lib")) == 0 || prefix == filepath.Join(home, ".local") ||
		slices.ContainsFunc([]string{home, work, os.TempDir()}, holds):
		return []string{program}
	}
	return append(build.Libraries(prefix), bin) // a toolchain's programs start each other
}

func within(path, dir string) bool {
	relative, err := filepath.Rel(dir, path)
	return err == nil && filepath.IsLocal(relative)
}
