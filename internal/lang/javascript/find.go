package javascript

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/umpire/umpire/internal/lang/build"
	"github.com/umpire/umpire/internal/lists"
	"github.com/umpire/umpire/internal/sandbox"
)

// A node is one installation of Node.js.
type node struct {
	program, version string
	major            int
	builtins         []string
	// packages are the folders that hold the machine's npm packages.
	packages []string
	box      sandbox.Config
}

func (n *node) String() string { return "Node.js " + n.version }

// oldest is the first Node.js on which programs are judged.
const oldest = 18

func (t *toolchain) find(ctx context.Context) (*node, error) {
	return t.found.Get(func() (*node, error) {
		var outdated *node
		for _, program := range build.Executables("node", "nodejs") {
			n := t.meet(ctx, build.Unshim(ctx, program))
			if n != nil && n.major >= oldest {
				return n, nil
			}
			outdated = cmp.Or(outdated, n)
		}
		// It is not missing, or Gradescope's set-up would fail on Ubuntu 22.04 for courses in any language.
		if outdated != nil && ctx.Err() == nil {
			return outdated, nil
		}
		missing := build.Missing("Node.js, in a folder that the sandbox can read,", build.Packages{
			Apt: "nodejs", Dnf: "nodejs", Pacman: "nodejs", Apk: "nodejs", Mac: "brew install node",
			Winget: "OpenJS.NodeJS.LTS",
		})
		return nil, cmp.Or[error](ctx.Err(), missing)
	})
}

// meet returns nil if a program is no Node.js that we can use.
func (t *toolchain) meet(ctx context.Context, program string) *node {
	const question = "JSON.stringify([process.execPath, process.versions.node, require('module').builtinModules])"
	n, tools := &node{}, &build.Tools{Level: t.level}
	answer, err := build.Ask(ctx, []string{"NODE_OPTIONS="}, program, "-p", question)
	if err != nil || json.Unmarshal([]byte(answer), &[]any{&n.program, &n.version, &n.builtins}) != nil {
		return nil
	}
	if _, err := fmt.Sscanf(n.version, "%d", &n.major); err != nil || !tools.Add(ctx, n.program) {
		return nil
	}
	places := slices.Concat(
		build.Existing(filepath.Dir(filepath.Dir(n.program)), "lib/node_modules"),
		build.Existing("/usr", "local/lib/node_modules", "share/nodejs", "lib/*/nodejs"),
	)
	n.packages = lists.Where(places, func(dir string) bool { return build.Reachable(t.level, dir) })
	tools.Read = append(tools.Read, n.packages...)
	n.box = tools.Config()
	return n
}

func (t *toolchain) Find(ctx context.Context) (string, error) {
	n, err := t.find(ctx)
	if err != nil {
		return "", err
	}
	if n.major < oldest {
		return fmt.Sprintf("%s (%s), but JavaScript is not judged until you install %d or later",
			n, n.program, oldest), nil
	}
	return fmt.Sprintf("%s (%s)", n, n.program), nil
}

func (t *toolchain) Fingerprint(ctx context.Context) string {
	n, err := t.find(ctx)
	if err != nil {
		return ""
	}
	return build.Stamp(n.program) + build.Stamp(n.installed()...)
}

func (n *node) installed() []string {
	return lists.Flat(n.packages, func(dir string) []string { return build.Existing(dir, "[^@.]*", "@*/*") })
}

// linkPackages puts the machine's packages where both require and import look, as NODE_PATH does not.
func (n *node) linkPackages(dir string) {
	for _, target := range n.installed() {
		name := filepath.Base(target)
		if scope := filepath.Base(filepath.Dir(target)); scope[0] == '@' {
			name = filepath.Join(scope, name)
		}
		// The first of a name wins, and a package without a link counts as missing.
		_ = link(dir, filepath.Join("node_modules", name), target)
	}
}

// link makes a symbolic link below dir, in folders that a box can enter whatever the umask.
func link(dir, name, target string) error {
	if err := os.MkdirAll(filepath.Join(dir, filepath.Dir(name)), 0o755); err != nil {
		return err
	}
	for folder := filepath.Dir(name); folder != "."; folder = filepath.Dir(folder) {
		if err := os.Chmod(filepath.Join(dir, folder), 0o755); err != nil {
			return err
		}
	}
	return os.Symlink(target, filepath.Join(dir, name))
}
