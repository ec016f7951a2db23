package c

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/umpire/umpire/internal/lang"
	"github.com/umpire/umpire/internal/lists"
	"github.com/umpire/umpire/internal/source"
	"github.com/umpire/umpire/internal/text"
)

// includes say which files of a submission include which.
type includes struct {
	// sources have the paths mended that only worked on the student's machine.
	sources []lang.Source
	of      map[string][]string
	// foreign are the names that a file includes and the submission lacks.
	foreign map[string][]string
	repairs map[string][]string
	// sought are the files that a compiler finds only if it is told their folder.
	sought map[string]bool
	// doubts are by the file whose include could mean several others.
	doubts map[string]error
}

var includeLine = text.Pattern(`(?m)^([ \t]*#[ \t]*include[ \t]*)("[^"\n]+"|<[^>\n]+>)`)

// standardHeaders are those that a class's header may be named like, but for its case.
var standardHeaders = text.Pattern(`^(assert|complex|ctype|errno|error|float|limits|locale|malloc|math|memory|` +
	`regex|search|signal|std\w+|strings?|threads|time|unistd)\.h$`)

func readIncludes(sources []lang.Source, data []source.File) *includes {
	in := &includes{
		of: map[string][]string{}, foreign: map[string][]string{},
		repairs: map[string][]string{}, doubts: map[string]error{}, sought: map[string]bool{},
	}
	all := slices.Concat(sources, lists.Map(data, func(f source.File) lang.Source { return lang.Source{File: f} }))
	for _, s := range sources {
		s.Data = includeLine().ReplaceAllFunc(s.Data, func(line []byte) []byte {
			parts := includeLine().FindSubmatch(line)
			name := string(parts[2][1 : len(parts[2])-1])
			if mended := in.resolve(s.Path, name, parts[2][0] == '"', all); mended != "" {
				return fmt.Appendf(nil, `%s"%s"`, parts[1], mended)
			}
			return line
		})
		in.sources = append(in.sources, s)
	}
	return in
}

// resolve notes which file an include means, and returns a new path if the compiler needs one.
func (in *includes) resolve(from, name string, quoted bool, all []lang.Source) string {
	beside := path.Join(path.Dir(from), name)
	if quoted && slices.ContainsFunc(all, func(s lang.Source) bool { return s.Path == beside }) {
		in.of[from] = append(in.of[from], beside)
		return ""
	}
	wanted := strings.ReplaceAll(name, `\`, "/")
	exact := func(s lang.Source) bool { return strings.HasSuffix("/"+s.Path, "/"+name) }
	loose := quoted && path.Ext(wanted) != "" && !standardHeaders().MatchString(name) &&
		!strings.HasPrefix(name, "sys/")
	candidates := lists.Without(all, func(s lang.Source) bool {
		return !exact(s) && (!loose || !strings.EqualFold(path.Base(s.Path), path.Base(wanted)))
	})
	// A driver that expects the student's file under this name.
	provided := slices.ContainsFunc(all, func(s lang.Source) bool { return s.Path == from && s.Provided })
	if len(candidates) == 0 && quoted && provided {
		own := lists.Where(all, func(s lang.Source) bool { return !s.Provided && source.Of(s.Path) != nil })
		if !source.IsHeader(name) {
			candidates = lists.Where(all, func(s lang.Source) bool {
				return !s.Provided && path.Ext(s.Path) == path.Ext(name)
			})
		} else if len(own) == 1 && source.IsHeader(own[0].Path) && loose {
			candidates = own
		}
	}
	if len(candidates) == 0 {
		in.foreign[from] = append(in.foreign[from], name)
		return ""
	}
	found, err := lang.Choose(candidates, fmt.Sprintf("the %s that %s includes", name, from), exact, lang.Own,
		lang.Central,
		func(s lang.Source) bool { return strings.EqualFold(s.Path, path.Join(path.Dir(from), wanted)) })
	if err != nil {
		in.doubts[from] = err
		return ""
	}
	in.of[from] = append(in.of[from], found.Path)
	in.sought[found.Path] = true
	if !quoted {
		return "" // the system's headers come first, and then folders finds it
	}
	if !exact(found) {
		in.repairs[from] = append(in.repairs[from],
			fmt.Sprintf("Took %s for the “%s” that %s includes.", found.Path, name, from))
	}
	if dir := path.Dir(from); dir != "." {
		return strings.Repeat("../", strings.Count(dir, "/")+1) + found.Path
	}
	return found.Path
}

// closure returns a file and all that it includes.
func (in *includes) closure(file string) []string {
	return lists.Reach(file, func(from string) []string { return in.of[from] })
}

// foreignTo returns the names that a file and its headers include from outside the submission.
func (in *includes) foreignTo(file string) []string {
	return lists.Flat(in.closure(file), func(f string) []string { return in.foreign[f] })
}

// replace takes note of a file's repaired text.
func (in *includes) replace(s lang.Source, repair string) {
	in.sources[slices.IndexFunc(in.sources, func(other lang.Source) bool { return other.Path == s.Path })] = s
	in.repairs[s.Path] = append(in.repairs[s.Path], repair)
}

// line returns one line of a file without its comments and literals, or "" if there is none.
func (in *includes) line(file string, number int) string {
	for _, s := range in.sources {
		lines := strings.Split(string(s.Data), "\n")
		if s.Path == path.Clean(file) && 0 < number && number <= len(lines) {
			return source.CPP.Code([]byte(lines[number-1]))
		}
	}
	return ""
}

// folders returns where to look for the headers that a file includes in angle brackets.
func (in *includes) folders(file string) []string {
	dirs := []string{"."}
	for _, header := range in.closure(file) {
		for dir := path.Dir(header); !slices.Contains(dirs, dir); dir = path.Dir(dir) {
			dirs = append(dirs, dir)
		}
	}
	return dirs
}

// code returns the text of a file and of what it includes, without comments and literals.
func (in *includes) code(file string) string {
	var code []byte
	closure := in.closure(file)
	for _, s := range in.sources {
		if slices.Contains(closure, s.Path) {
			code = append(code, source.CPP.Code(s.Data)+"\n"...)
		}
	}
	return string(code)
}
