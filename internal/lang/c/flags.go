package c

import (
	"bytes"
	"debug/elf"
	"path"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"github.com/umpire/umpire/internal/lang"
	"github.com/umpire/umpire/internal/lang/build"
	"github.com/umpire/umpire/internal/lang/build/memcheck"
	"github.com/umpire/umpire/internal/lists"
	"github.com/umpire/umpire/internal/source"
	"github.com/umpire/umpire/internal/text"
)

// What a course adds to a build: its flags, and the libraries in provided/.

var (
	standardFlag = text.Pattern(`^(--?std=.*|-ansi)$`)
	oldStandard  = text.Pattern(`^(--?std=\D*(89|9\w|0\w|1\w|iso.*)|-ansi)$`)
	strictFlag   = text.Pattern(`^-(Werror|pedantic-errors)`)
	// sourceFlag matches the flags that are for compiling alone, and linkFlag those for linking alone.
	sourceFlag = text.Pattern(`^-([DUIi]|W[^l]|Wl[^,]|-?std=|ansi|pedantic)`)
	linkFlag   = text.Pattern(`^-([lL]|Wl,|static|rdynamic$|s$|(no-)?pie$)`)
	folderFlag = text.Pattern(`^-([IL]|isystem|iquote|idirafter)(/.*)`)
)

func setting(r lang.Request, plus bool) lang.Setting[[]string] {
	if plus {
		return r.Recipe.CPP
	}
	return r.Recipe.C
}

// flags returns the course's flags for C++, or else for C.
func (j *cJob) flags(plus bool) []string {
	return lists.Without(setting(j.request, plus).Value, func(flag string) bool {
		return j.checker != nil && isUnfitForChecking(flag)
	})
}

func isUnfitForChecking(flag string) bool {
	return slices.ContainsFunc(memcheck.Unfit, func(pattern string) bool {
		unfit, _ := path.Match(pattern, flag) // the patterns are well formed
		return unfit
	})
}

func (j *cJob) hasFlag(u *unit, is func(string) bool) bool {
	return slices.ContainsFunc(j.flags(j.isPlus(u)), is)
}

// linkFlags are those of the program's language, and the libraries that C asks for in a program in C++.
func (j *cJob) linkFlags(units []*unit) []string {
	flags := lists.Without(j.flags(j.plus), sourceFlag().MatchString)
	if j.plus && slices.ContainsFunc(units, func(u *unit) bool { return source.C.IsCode(u.Path) }) {
		flags = append(flags, lists.Where(j.flags(false), linkFlag().MatchString)...)
	}
	return flags
}

// withFolders returns the compiler with the right to read the folders of this machine that the flags name.
func (c compiler) withFolders(r lang.Recipe) *compiler {
	for _, flag := range slices.Concat(r.C.Value, r.CPP.Value) {
		parts := folderFlag().FindStringSubmatch(flag)
		if parts == nil || len(build.Existing(parts[2], ".")) == 0 {
			continue
		}
		c.config.Read = append(slices.Clip(c.config.Read), parts[2])
		if parts[1] == "L" {
			c.libraryPath = append(slices.Clip(c.libraryPath), parts[2])
		}
	}
	return &c
}

var libraryName = text.Pattern(`\.(a|so(\.\d+)*)$`)

func isShared(f source.File) bool { return bytes.HasPrefix(f.Data, []byte(elf.ELFMAG)) }

func (j *cJob) providedObjects() []source.File {
	return lists.Where(j.request.Provided, func(f source.File) bool { return path.Ext(f.Path) == ".o" })
}

// providedLibraries are taken from the assignment, whatever the submission has of that name.
func (j *cJob) providedLibraries() []source.File {
	return lists.Where(j.request.Provided, func(f source.File) bool {
		return libraryName().MatchString(f.Path) && (isShared(f) || bytes.HasPrefix(f.Data, []byte("!<arch>")))
	})
}

// libraryOptions link what the program needs of the provided libraries, in any order.
func (j *cJob) libraryOptions() (options []string) {
	for _, f := range j.providedLibraries() {
		options = append(options, "-L"+filepath.Join(j.prebuilt, path.Dir(f.Path)))
		if runtime.GOOS == "linux" { // by name, since the program would remember a path
			options = append(options, "-l:"+path.Base(f.Path))
		} else {
			options = append(options, filepath.Join(j.prebuilt, f.Path))
		}
	}
	if len(options) == 0 || runtime.GOOS != "linux" {
		return options
	}
	return slices.Concat([]string{"-Wl,--push-state,--as-needed,--start-group"}, options,
		[]string{"-Wl,--end-group,--pop-state"})
}

// sharedLibraries returns the provided ones, under the names by which a program asks for them.
func (j *cJob) sharedLibraries() []source.File {
	return lists.Map(lists.Where(j.providedLibraries(), isShared), func(f source.File) source.File {
		if library, err := elf.NewFile(bytes.NewReader(f.Data)); err == nil {
			if names, _ := library.DynString(elf.DT_SONAME); len(names) > 0 {
				f.Path = names[0]
			}
		}
		return source.File{Path: path.Base(f.Path), Data: f.Data}
	})
}

// byHand is the line with which a student builds the units: what they need of our options, and no more.
func (j *cJob) byHand(units []*unit) string {
	flags := j.flags(j.plus)
	words := []string{filepath.Base(j.program)}
	var files, libraries []string
	for _, u := range units {
		if j.plus && !j.isPlus(u) && !u.prebuilt {
			files = append(files, "-x", "c", fileArgument(u.Path), "-x", "none")
		} else {
			files = append(files, fileArgument(u.Path))
		}
		if u.recent && j.isPlus(u) == j.plus {
			words = lists.Add(words, lists.Where(u.dialect, standardFlag().MatchString)...)
		}
		for _, header := range j.includes.closure(u.Path) {
			if dir := path.Dir(header); j.includes.sought[header] && !slices.Contains(flags, "-I"+dir) {
				words = lists.Add(words, "-I"+dir)
			}
		}
	}
	for _, f := range j.providedLibraries() {
		if libraries = append(libraries, fileArgument(f.Path)); isShared(f) {
			libraries = lists.Add(libraries, "-Wl,-rpath,"+path.Dir(f.Path))
		}
	}
	libraries = lists.Add(append(libraries, lists.Where(flags, linkFlag().MatchString)...), j.wellKnown(units)...)
	words = append(words, lists.Without(flags, func(flag string) bool {
		return linkFlag().MatchString(flag) || j.checker != nil && strings.HasPrefix(flag, "-O")
	})...)
	if j.checker != nil {
		words = append(words, "-g", "-fsanitize=address,undefined")
		if j.plus {
			words = append(words, "-D_GLIBCXX_ASSERTIONS")
		}
	}
	if !j.plus {
		libraries = lists.Add(libraries, "-lm")
	}
	return text.ShellQuote(slices.Concat(words, files, []string{"-o", "program"}, libraries)...)
}
