package rust

import (
	"bytes"
	"cmp"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2"

	"github.com/umpire/umpire/internal/lists"
	"github.com/umpire/umpire/internal/source"
)

// A cargo is what matters to us of a Cargo.toml. The zero value stands for none.
type cargo struct {
	// dir is its folder, or "".
	dir string
	// Package may have a table in place of any text, which a workspace then fills.
	Package      map[string]any
	Lib          target
	Bin          []target
	Dependencies map[string]any
	Target       map[string]struct{ Dependencies map[string]any }
	Features     map[string][]string
	Profile      map[string]map[string]any
}

type target struct{ Name, Path string }

// cargoOf reads the Cargo.toml nearest above a file, as far as that is well formed.
func cargoOf(data []source.File, file string) (c cargo) {
	for dir := path.Dir(file); ; dir = path.Dir(dir) {
		for _, f := range data {
			if strings.EqualFold(f.Path, path.Join(dir, "Cargo.toml")) {
				_ = toml.Unmarshal(bytes.TrimPrefix(f.Data, []byte("\ufeff")), &c)
				c.dir = dir
				return c
			}
		}
		if dir == "." {
			return c
		}
	}
}

func (c cargo) text(key string) string {
	value, _ := c.Package[key].(string)
	return value
}

func crateName(name string) string { return strings.ReplaceAll(name, "-", "_") }

func (c cargo) crates() []string {
	names := slices.Collect(maps.Keys(c.Dependencies))
	for _, t := range c.Target {
		names = slices.AppendSeq(names, maps.Keys(t.Dependencies))
	}
	return lists.Map(names, crateName)
}

// runs reports whether "cargo run" could start a file.
func (c cargo) runs(file string) bool {
	chosen := c.text("default-run")
	paths := []string{"src/bin/" + chosen + ".rs", "src/bin/" + chosen + "/main.rs"}
	if chosen == "" || chosen == c.text("name") {
		paths = append(paths, "src/main.rs")
	}
	for _, bin := range c.Bin {
		if chosen == "" || chosen == bin.Name {
			paths = append(paths, bin.Path)
		}
	}
	return c.dir != "" && slices.ContainsFunc(paths, func(name string) bool { return path.Join(c.dir, name) == file })
}

// flags give the checks and the features of the profile dev.
func (c cargo) flags() (flags []string) {
	for _, check := range []string{"debug-assertions", "overflow-checks"} {
		state := "on"
		if c.Profile["dev"][check] == false {
			state = "off"
		}
		flags = append(flags, "-C"+check+"="+state)
	}
	for _, feature := range lists.Reach("default", func(name string) []string { return c.Features[name] }) {
		flags = append(flags, "--cfg", fmt.Sprintf("feature=%q", feature))
	}
	return flags
}

// environment has what a program may ask for with env!. Its folder is the one in which it runs.
func (c cargo) environment() []string {
	name := cmp.Or(c.text("name"), "main")
	return []string{
		"CARGO_PKG_NAME=" + name, "CARGO_BIN_NAME=" + name, "CARGO_CRATE_NAME=" + crateName(name),
		"CARGO_PKG_VERSION=" + cmp.Or(c.text("version"), "0.0.0"), "CARGO_PKG_AUTHORS=",
		"CARGO_PKG_DESCRIPTION=" + c.text("description"), "CARGO_MANIFEST_DIR=" + cmp.Or(c.dir, "."),
	}
}

// edition2024 is the release that brought that edition.
const edition2024 = 85

// editions returns those to try. Code that names none may have been written for any.
func (c *compiler) editions(of cargo) (editions, repairs []string) {
	switch asked := of.text("edition"); {
	case asked == "2024" && c.minor < edition2024:
		const older = "Built as edition 2021, since %s lacks the edition 2024 that Cargo.toml asks for."
		return []string{"2021"}, []string{fmt.Sprintf(older, c)}
	case asked != "":
		return []string{asked}, nil
	case c.minor < edition2024:
		return []string{"2021", "2015"}, nil
	}
	return []string{"2021", "2024", "2015"}, nil
}
