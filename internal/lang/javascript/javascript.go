// Package javascript runs programs in JavaScript with Node.js.
package javascript

import (
	"cmp"
	"context"
	_ "embed"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"github.com/umpire/umpire/conformance"
	"github.com/umpire/umpire/internal/lang"
	"github.com/umpire/umpire/internal/lang/build"
	"github.com/umpire/umpire/internal/lists"
	"github.com/umpire/umpire/internal/proc"
	"github.com/umpire/umpire/internal/sandbox"
	"github.com/umpire/umpire/internal/source"
	"github.com/umpire/umpire/internal/text"
)

var (
	//go:embed preload.cjs
	preload []byte
	//go:embed survey.cjs
	survey string
)

// preloadName is known to the readers of crashes, which pass over its frames.
const preloadName = "umpire-preload.cjs"

// New returns the JavaScript toolchain.
func New(level sandbox.Level) lang.Toolchain { return &toolchain{level: level} }

type toolchain struct {
	level sandbox.Level
	found build.Once[*node]
}

func (*toolchain) Language() *source.Language { return source.JavaScript }
func (*toolchain) Close() error               { return nil }

func (t *toolchain) Build(ctx context.Context, r lang.Request) (lang.Program, error) {
	n, err := t.find(ctx)
	if err != nil {
		return nil, err
	}
	if n.major < oldest {
		return nil, tooOld(oldest, "this machine has "+n.version)
	}
	p, err := newProject(r)
	if err != nil {
		return nil, err
	}
	folder, err := sandbox.TempDir(t.level)
	if err != nil {
		return nil, err
	}
	program, err := n.install(ctx, r, p, folder)
	if err != nil {
		return nil, errors.Join(err, os.RemoveAll(folder))
	}
	return program, nil
}

// install puts the project into a folder that the boxes can only read.
func (n *node) install(ctx context.Context, r lang.Request, p *project, folder string) (lang.Program, error) {
	box := n.box
	box.Read = append([]string{folder}, box.Read...)
	if err := n.parse(ctx, p); err != nil {
		return nil, err
	}
	dir, err := p.write(folder)
	if err != nil {
		return nil, err
	}
	n.linkPackages(dir)
	if err := n.checkSyntax(ctx, box, p, dir); err != nil {
		return nil, err
	}
	// The path has no links, so that the program can tell by it that it is the one started.
	entry := filepath.Join(dir, "src", p.entry.Path)
	argv := slices.Concat([]string{n.program, "--no-warnings", "--require", filepath.Join(dir, preloadName)},
		limitFlags(r.Limits), []string{entry})
	shorten := shortener(dir)
	run := &build.Pooled{
		Folder: folder,
		Pool:   sandbox.NewPool(build.Conditions(box, r.Vary), lang.Workspace(p.data, p.entry.Path)),
		Spec:   proc.Spec{Argv: argv, Limits: r.Limits, Paced: r.Paced},
		Excuse: n.excuse(p),
		Examine: func(_ context.Context, o conformance.Outcome) conformance.Outcome {
			o.Stderr, o.Detail = []byte(shorten.Replace(string(o.Stderr))), shorten.Replace(o.Detail)
			return o
		},
		ByHand: lang.ByHand{Start: text.ShellQuote("node", p.entry.Path)}, Provided: r.Provided,
	}
	repairs := append(p.repairs, r.MainRepairs(p.entry.Path)...)
	driven := p.entry.Provided && p.drives(p.entry.Source)
	return run.Program(lang.Info{Toolchain: n.String(), Repairs: repairs, Driven: driven}), nil
}

// shortener takes our folder out of Node.js's words, so that they name files as the student does.
func shortener(dir string) *strings.Replacer {
	dir += string(filepath.Separator)
	src := dir + "src" + string(filepath.Separator)
	return strings.NewReplacer("file://"+src, "", src, "", dir, "", ".js.as.cjs", ".js", ".js.as.mjs", ".js")
}

var ownFrames = text.Pattern(`(?s)\n+(?:    at |Node\.js v\d).*`)

// limitFlags tell V8 of our limits. It would else allow some 10,000 calls, and let garbage fill the memory.
func limitFlags(l proc.Limits) (flags []string) {
	if runtime.GOOS == "linux" {
		flags = append(flags, fmt.Sprint("--stack-size=", l.Stack()/2>>10))
	}
	if l.Memory > 0 {
		const rest = 112 << 20 // Node.js itself, and the young objects
		flags = append(flags, fmt.Sprint("--max-old-space-size=", max(l.Memory-rest, l.Memory/2)>>20))
	}
	return flags
}

// parse finds out which kinds of module each file can be. It also proves that Node.js works in a box.
func (n *node) parse(ctx context.Context, p *project) error {
	bench, err := build.NewWorkbench(ctx, n.box)
	if err != nil {
		return err
	}
	defer bench.Close()
	texts, _ := json.Marshal(lists.Map(p.modules, func(m *module) string { return string(m.Data) })) // texts encode
	argv := []string{n.program, "--no-warnings", "--experimental-vm-modules", "-e", survey}
	if _, err := bench.Compile(ctx, proc.Spec{Argv: argv, Stdin: texts}); err != nil {
		return cmp.Or(ctx.Err(), fmt.Errorf("%s cannot parse programs on this machine; install it again: %s",
			n, err.Error()))
	}
	answer, err := bench.Fetch("survey.json")
	if err != nil {
		return err
	}
	kinds := lists.Map(p.modules, func(m *module) *map[string]bool { return &m.parses })
	return json.Unmarshal(answer, &kinds)
}

// checkSyntax refuses a program only for a file that every run loads, and in Node.js's own words.
func (n *node) checkSyntax(ctx context.Context, box sandbox.Config, p *project, dir string) error {
	loaded := p.reach(p.entry, true)
	at := slices.IndexFunc(loaded, func(m *module) bool { return !m.parses[m.kind] })
	if at < 0 {
		return nil
	}
	bench, err := build.NewWorkbench(ctx, box)
	if err != nil {
		return err
	}
	defer bench.Close()
	argv := []string{n.program, "--no-warnings", "--check", filepath.Join(dir, "src", loaded[at].Path)}
	_, err = bench.Compile(ctx, proc.Spec{Argv: argv})
	unbuilt := lang.Unbuilt(err)
	if unbuilt == nil {
		return err
	}
	words := ownFrames().ReplaceAllString(shortener(dir).Replace(unbuilt.Words), "")
	cure := n.newer(loaded[at:at+1], errorLine().FindString(words))
	return cmp.Or[error](cure, &lang.UnbuiltError{Words: words, Toolchain: n.String()})
}
