package golang

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"go/version"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/umpire/umpire/internal/lang"
	"github.com/umpire/umpire/internal/lang/build"
	"github.com/umpire/umpire/internal/text"
)

// meet returns nil if a program is no go command that we can use.
func (l *toolchain) meet(ctx context.Context, program string) *installation {
	g := &installation{program: program}
	argv := []string{program, "env", "-json", "GOROOT", "GOTOOLDIR", "GOVERSION", "GOEXE", "GOCACHE"}
	answer, err := build.Ask(ctx, environment, argv...)
	if err != nil || json.Unmarshal([]byte(answer), g) != nil {
		return nil
	}
	g.GOVERSION, _, _ = strings.Cut(g.GOVERSION, " ")
	g.GOTOOLDIR, err = filepath.EvalSymlinks(g.GOTOOLDIR)
	outdated := version.Compare(g.GOVERSION, "go1.18") < 0
	if err != nil || outdated || !build.Reachable(l.level, g.tool("compile"), g.tool("link")) {
		return nil
	}
	return g
}

func (l *toolchain) find(ctx context.Context) (*installation, error) {
	return l.found.Get(func() (*installation, error) {
		for _, program := range append(build.Executables("go"), installedGos()...) {
			if g := l.meet(ctx, program); g != nil {
				return g, nil
			}
		}
		missing := build.Missing("Go 1.18 or later, in a folder that the sandbox can read,", build.Packages{
			Apt: "golang-go", Dnf: "golang", Pacman: "go", Apk: "go", Mac: "brew install go", Winget: "GoLang.Go",
		})
		return nil, cmp.Or[error](ctx.Err(), missing)
	})
}

var goName = text.Pattern(`^go$`)

func installedGos() []string {
	home, _ := os.UserHomeDir()
	places := slices.Concat(build.Existing("/usr/lib", "go-*/bin"), build.Existing(home, "sdk/go*/bin"))
	return build.Installed(goName(), places...)
}

// others returns the newest Go, unless that is the usual one.
func (l *toolchain) others(ctx context.Context, usual *installation) []*installation {
	newest, err := l.newest.Get(func() (*installation, error) {
		newest := usual
		for _, program := range installedGos() {
			if g := l.meet(ctx, program); g != nil && version.Compare(g.GOVERSION, newest.GOVERSION) > 0 {
				newest = g
			}
		}
		return newest, ctx.Err()
	})
	if err != nil || newest == usual {
		return nil
	}
	return []*installation{newest}
}

func (l *toolchain) Fingerprint(ctx context.Context) string {
	usual, _ := l.Find(ctx)
	return usual + build.Stamp(installedGos()...)
}

// goNews match, by the version that cures them, the complaints of an older compiler.
var goNews = []struct {
	version   string
	complaint *regexp.Regexp
}{
	{"go1.21", regexp.MustCompile(`^(undefined: (min|max|clear)$|could not import (slices|maps|cmp|log/slog) )`)},
	{"go1.22", regexp.MustCompile(`^(cannot range over .*\bint\b|could not import math/rand/v2 )`)},
	{"go1.23", regexp.MustCompile(`^(cannot range over .*\bfunc\(|could not import (iter|unique) )`)},
}

var (
	goComplaint   = text.Pattern(`^[^:\n]+:\d+:\d+: (.*)`)
	undefinedName = text.Pattern(`^undefined: (\w+)\.[A-Z]`)
)

// tooOld returns a *lang.MissingError if the compiler's first complaint is about a newer Go's feature.
func (j *job) tooOld(words string) error {
	first, needs := goComplaint().FindStringSubmatch(words), ""
	if first == nil {
		return nil
	}
	for _, news := range goNews {
		if news.complaint.MatchString(first[1]) {
			needs = news.version
		}
	}
	if name := undefinedName().FindStringSubmatch(first[1]); name != nil && j.isStandard(name[1]) {
		needs = j.asked
	}
	if version.Compare(needs, j.GOVERSION) <= 0 {
		return nil
	}
	return &lang.MissingError{
		What:    fmt.Sprintf("Go %s or later (%s says “%s”)", needs[2:], j.String(), lang.Words(first[0])),
		Install: "the archive from https://go.dev/dl, unpacked as /usr/local/go",
	}
}
