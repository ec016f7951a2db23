package c

import (
	"context"
	_ "embed"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/umpire/umpire/internal/lang"
	"github.com/umpire/umpire/internal/lang/build"
	"github.com/umpire/umpire/internal/proc"
	"github.com/umpire/umpire/internal/source"
	"github.com/umpire/umpire/internal/text"
)

// A library is a well-known one that a machine may lack.
type library struct {
	// headers are its files and folders, debian is its package, and link its options for the linker.
	headers, debian, link string
}

var libraries = []library{
	{"ext/pb_ds/ ext/rope bits/extc++.h", "g++", ""},
	{"boost/", "libboost-dev", ""},
	{"Eigen/ eigen3/", "libeigen3-dev", ""},
	{"nlohmann/", "nlohmann-json3-dev", ""},
	{"glm/", "libglm-dev", ""},
	{"range/v3/", "librange-v3-dev", ""},
	{"uthash.h utlist.h utarray.h", "uthash-dev", ""},
	{"gmp.h", "libgmp-dev", "-lgmp"},
	{"gmpxx.h", "libgmp-dev", "-lgmpxx -lgmp"},
	{"mpfr.h", "libmpfr-dev", "-lmpfr -lgmp"},
	{"gsl/", "libgsl-dev", "-lgsl -lgslcblas"},
	{"fftw3.h", "libfftw3-dev", "-lfftw3"},
	{"fmt/", "libfmt-dev", "-lfmt"},
	{"curses.h ncurses.h", "libncurses-dev", "-lncurses"},
	{"readline/", "libreadline-dev", "-lreadline"},
	{"zlib.h", "zlib1g-dev", "-lz"},
	{"png.h", "libpng-dev", "-lpng"},
	{"openssl/", "libssl-dev", "-lssl -lcrypto"},
	{"sodium.h", "libsodium-dev", "-lsodium"},
	{"sqlite3.h", "libsqlite3-dev", "-lsqlite3"},
	{"curl/", "libcurl4-openssl-dev", "-lcurl"},
	{"cjson/", "libcjson-dev", "-lcjson"},
	{"jansson.h", "libjansson-dev", "-ljansson"},
	{"json-c/", "libjson-c-dev", "-ljson-c"},
	{"yaml-cpp/", "libyaml-cpp-dev", "-lyaml-cpp"},
	{"bsd/", "libbsd-dev", "-lbsd"},
	{"gtest/", "libgtest-dev", "-lgtest"},
	{"SDL2/", "libsdl2-dev", "-lSDL2"},
	{"SFML/", "libsfml-dev", "-lsfml-graphics -lsfml-window -lsfml-system"},
	{"cs50.h", "", "-lcs50"},
}

//go:embed runtime/everything.h
var everything []byte

// standIns are the headers that we supply to a compiler that lacks them.
func (j *cJob) standIns() []source.File {
	const name = "bits/stdc++.h"
	for _, headers := range j.includes.foreign {
		if j.plus && slices.Contains(headers, name) {
			return []source.File{{Path: name, Data: everything}}
		}
	}
	return nil
}

func libraryOf(header string) (library, bool) {
	for _, l := range libraries {
		for name := range strings.FieldsSeq(l.headers) {
			if header == name || strings.HasSuffix(name, "/") && strings.HasPrefix(header, name) {
				return l, true
			}
		}
	}
	return library{}, false
}

// A feature is a part of a recent standard.
type feature struct {
	// use matches it in a line of source. Probe, where $1 is the match's group, compiles if a compiler has it.
	use   *regexp.Regexp
	probe string
}

const recentLibrary = "#include <algorithm>\n#include <ranges>\n#include <version>\n"

var (
	newHeader = text.Pattern(`^(format|print|expected|generator|flat_map|flat_set|mdspan|stacktrace|spanstream|` +
		`ranges|concepts|span|numbers|compare|bit|source_location|inplace_vector|stdbit\.h|stdckdint\.h)$`)
	cppFeatures = []feature{
		{regexp.MustCompile(`\bstd::(format|print)(?:ln|_to)?\b`), "#include <$1>\nusing std::$1;"},
		{regexp.MustCompile(`\b(views::(?:zip|enumerate|chunk|chunk_by|slide|adjacent|pairwise|stride|repeat|` +
			`join_with|` +
			`cartesian_product)|ranges::(?:to|fold_left|contains))\b`), recentLibrary + "using std::$1;"},
		{regexp.MustCompile(`\(\s*(this)\s+\w`), "struct S { void f(this S self); };"},
	}
	cFeatures = []feature{
		{regexp.MustCompile(`\b(enum)\b\s*\w*\s*:\s*\w`), "enum E : char { A };"},
		{regexp.MustCompile(`\b(_BitInt)\b`), "_BitInt(8) n;"},
		{regexp.MustCompile(`#\s*(embed)\b`), "#ifndef __has_embed\n#error\n#endif"},
	}
	// onlyInGCC matches those of the above that Debian's Clang does not bring.
	onlyInGCC = text.Pattern(`generator|flat_|stacktrace|spanstream|inplace_vector|stdbit|` +
		`enumerate|chunk$|slide|adjacent|pairwise|stride|join_with|cartesian`)
	firstError = text.Pattern(`(?m)^(.+?):(\d+):\d+: (?:fatal )?error: `)
)

// lacking returns a *lang.MissingError if a file was refused for want of a library or a newer
// compiler. It asks the compiler itself, since a student can put any words into a message.
func (j *cJob) lacking(ctx context.Context, u *unit) error {
	missing, err := j.missingHeaders(ctx, u)
	if err != nil {
		return err
	}
	var cure error
	// No compiler is too old for a course that names an old standard.
	old := j.hasFlag(u, oldStandard().MatchString)
	for _, header := range missing {
		l, known := libraryOf(header)
		switch {
		case known:
			cure = missingLibrary(l, header, u.Path)
		case !old && newHeader().MatchString(header) && j.isPlus(u) != strings.HasSuffix(header, ".h"):
			cure = j.tooOld("<"+header+">", u)
		default:
			return nil // the student's own, or another system's
		}
	}
	if cure != nil || old {
		return cure
	}
	return j.lackingFeature(ctx, u)
}

func (j *cJob) missingHeaders(ctx context.Context, u *unit) ([]string, error) {
	foreign := j.includes.foreignTo(u.Path)
	installable := func(header string) bool {
		_, known := libraryOf(header)
		return known || newHeader().MatchString(header)
	}
	if !slices.ContainsFunc(foreign, installable) {
		return nil, nil
	}
	// This lists a header that exists by its full path, and any other as it was written.
	argv := j.command(u, j.dialects(u)[0], "-M", "-MG", fileArgument(u.Path))
	result, err := j.bench.Compile(ctx, proc.Spec{Argv: argv, Dir: j.dir})
	if lang.Unbuilt(err) != nil {
		return nil, nil
	}
	listed := strings.Fields(string(result.Stdout))
	return slices.DeleteFunc(foreign, func(header string) bool { return !slices.Contains(listed, header) }), err
}

func (j *cJob) lackingFeature(ctx context.Context, u *unit) error {
	place := firstError().FindStringSubmatch(u.refusal)
	if place == nil {
		return nil
	}
	number, _ := strconv.Atoi(place[2])
	line, features := j.includes.line(place[1], number), cFeatures
	if j.isPlus(u) {
		features = cppFeatures
	}
	for _, f := range features {
		use := f.use.FindStringSubmatch(line)
		if use == nil {
			continue
		}
		probe := []byte(strings.ReplaceAll(f.probe, "$1", use[1]) + "\n")
		argv := slices.Concat([]string{j.program}, j.options, j.ownDialects(u)[1], []string{"-fsyntax-only", "-"})
		_, err := j.bench.Compile(ctx, proc.Spec{Argv: argv, Stdin: probe})
		if lang.Unbuilt(err) != nil {
			return j.tooOld(use[1], u)
		} else if err != nil {
			return err
		}
	}
	return nil
}

func (j *cJob) tooOld(feature string, u *unit) error {
	what := fmt.Sprintf("a compiler newer than %s, for the “%s” in %s,", j.version, feature, u.Path)
	if len(build.Executables("apt")) > 0 && !onlyInGCC().MatchString(feature) {
		return &lang.MissingError{What: what, Install: "sudo apt install clang-19 libc++-19-dev libc++abi-19-dev"}
	}
	return &lang.MissingError{What: what, Install: "conda create -p /opt/gcc -c conda-forge gxx"}
}

func missingLibrary(l library, header, file string) error {
	what := fmt.Sprintf("the library with %s, which %s includes,", header, file)
	switch {
	case l.debian == "":
		return &lang.MissingError{What: what, Install: "its header and source, copied into the assignment's provided/"}
	case len(build.Executables("apt")) == 0:
		return &lang.MissingError{What: what, Install: "this system's counterpart of Debian's " + l.debian}
	}
	return &lang.MissingError{What: what, Install: "sudo apt install " + l.debian}
}
