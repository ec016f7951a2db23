package rust

import (
	"fmt"
	"slices"
	"strings"

	"github.com/umpire/umpire/internal/lang"
	"github.com/umpire/umpire/internal/text"
)

// wellKnown are crates that count as such even where no Cargo.toml lists them.
const wellKnown = "anyhow bitflags chrono clap colored crossterm csv hashbrown indexmap itertools lazy_static libc " +
	"log nalgebra ndarray nom num num_bigint num_integer num_rational num_traits once_cell ordered_float petgraph " +
	"proconio rand rayon regex rustc_hash scan_fmt serde serde_json text_io thiserror tokio unicode_segmentation"

var (
	unresolved = text.Pattern("(?m)^error(?:\\[E\\d+\\])?: (?:unresolved imports?|can't find crate for|" +
		"cannot find module or crate|cannot find|failed to resolve:)[^`\n]*`(?:::)?(\\w+)")
	errorLine = text.Pattern(`(?m)^error\b.*`)
	// unstable matches the complaints about what a later release, or a nightly one, may allow.
	unstable = text.Pattern(`(?m)^error(?:\[E0(?:658|554)\]|.* is not yet stable| *: .* (?:unstable|experimental)).*`)
	quoted   = text.Pattern("`(?:\\w+::)*(\\w+)`")
)

// arrivals list, by release, the names that an older compiler may not know even as unstable.
var arrivals = map[int]string{
	67: "ilog ilog2 ilog10 checked_ilog10", 70: "is_some_and is_ok_and OnceLock OnceCell IsTerminal is_terminal",
	77: "first_chunk last_chunk chunk_by round_ties_even", 80: "LazyLock LazyCell split_at_checked trim_ascii take_if",
	82: "is_none_or repeat_n", 84: "isqrt", 85: "midpoint", 86: "pop_if get_disjoint_mut",
	87: "is_multiple_of extract_if cast_signed cast_unsigned", 88: "as_chunks",
	91: "strict_add strict_sub strict_mul", 93: "pop_front_if pop_back_if as_array",
}

// lacking returns an error if the compiler's words show that the program needs more than rustc.
func (p *project) lacking(words string) error {
	const cure = "umpire builds Rust offline and without Cargo; run cargo vendor in the submission and judge it " +
		"with --build and --run, or mark it by hand"
	for _, match := range unresolved().FindAllStringSubmatch(words, -1) {
		name := match[1]
		own := slices.ContainsFunc(p.sources, func(s lang.Source) bool {
			return slices.Contains(strings.Split(strings.TrimSuffix(s.Path, ".rs"), "/"), name)
		})
		known := slices.Contains(strings.Fields(wellKnown), name) && !own && p.cargo.dir == ""
		if known || slices.Contains(p.cargo.crates(), name) {
			return fmt.Errorf("the program uses the crate %s, and %s", name, cure)
		}
	}
	if strings.Contains(words, "`OUT_DIR` not defined") {
		return fmt.Errorf("the program needs its build script, and %s", cure)
	}
	return nil
}

// tooOld returns a *lang.MissingError if a newer compiler might accept the code.
func (c *compiler) tooOld(p *project, words string) error {
	needs, complaint := 0, errorLine().FindString(words)
	_, _ = fmt.Sscanf(p.cargo.text("rust-version"), "1.%d", &needs) // most name none
	if p.cargo.text("edition") == "2024" {
		needs = max(needs, edition2024)
	}
	for _, match := range quoted().FindAllStringSubmatch(complaint, -1) {
		for minor, names := range arrivals {
			if slices.Contains(strings.Fields(names), match[1]) {
				needs = max(needs, minor)
			}
		}
	}
	what := fmt.Sprintf("Rust 1.%d or later", needs)
	if needs <= c.minor {
		if what, complaint = "a Rust that allows this", unstable().FindString(words); complaint == "" {
			return nil
		}
	}
	return &lang.MissingError{
		What:    fmt.Sprintf("%s (%s says “%s”)", what, c, lang.Words(complaint)),
		Install: "rustup update stable, or the installer from https://rustup.rs",
	}
}
