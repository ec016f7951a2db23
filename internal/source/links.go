package source

import (
	"bytes"
	"fmt"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/umpire/umpire/internal/text"
)

// prototype matches C's declaration of a function that is defined somewhere else.
var prototype = text.Pattern(`(?m)^\w[\w \t*&:<>]*[ \t*&](\w+)\([^(){};]*\);`)

// A link is a symbolic link, or a tar file's hard link. Nothing is ever read through one.
type link struct {
	// path and target are within the submission, unless target is empty.
	path, target string
	refusal      error
}

func newLink(e Entry, prefix string) link {
	k := link{path: path.Join(prefix, e.Path), refusal: e.Err}
	if target := e.linkTarget(); target != "" && !absolute().MatchString(target) {
		k.target = path.Join(path.Dir(k.path), target)
	}
	return k
}

// settleLinks leaves out the links that the program can do without. One that it needs becomes a
// copy if it leads to a file of the submission. Otherwise the work is not there to be judged.
func (l *loader) settleLinks() error {
	if len(l.links) == 0 {
		return nil
	}
	sources := outlines(l.files)
	var left []string
	for _, k := range l.links {
		at := slices.IndexFunc(l.files, func(f File) bool { return f.Path == k.target })
		switch {
		case !k.isNamedBy(sources) && !k.mayBeProgram(l.files, sources):
			left = append(left, k.path)
		case at < 0:
			return k.refusal
		default:
			if err := l.admit([]Entry{{Path: k.path, Size: int64(len(l.files[at].Data))}}); err != nil {
				return err
			}
			l.files = append(l.files, File{k.path, l.files[at].Data})
			l.note("Replaced the link %s with a copy of %s.", k.path, k.target)
		}
	}
	if len(left) > 0 {
		const unused = "Left out links that the program does not seem to use: %s. " +
			"If it does, hand in the files themselves."
		l.note(unused, strings.Join(left, ", "))
	}
	return nil
}

// isNamedBy reports whether the code imports the link, or has it in a path.
func (k link) isNamedBy(sources []*outline) bool {
	name := path.Base(k.path)
	if byClass(name) {
		mentioned := slices.ContainsFunc(sources, func(o *outline) bool { return o.mentions[Stem(name)] })
		return mentioned && !programOf(sources).defined[Stem(name)]
	}
	inPath := `["'</]` + regexp.QuoteMeta(name) + `["'>]`
	if path.Ext(name) == "" {
		// A bare word in a string is seldom a file's name, unless the file is being opened.
		inPath = fmt.Sprintf(`(?:["'<]|\./)%[1]s/|(?:open|File|Reader|Stream)\(["']%[1]s["']`, regexp.QuoteMeta(name))
	}
	named := regexp.MustCompile(inPath)
	return slices.ContainsFunc(sources, func(o *outline) bool {
		imported := slices.Contains(o.imports, name) || slices.Contains(o.imports, name+".py")
		return imported || bytes.Contains(o.Data, []byte("import "+name+".")) || named.Match(o.Data)
	})
}

// mayBeProgram reports whether the link could be a part of the program that no file has to name.
func (k link) mayBeProgram(files []File, sources []*outline) bool {
	l := languageOf(k.path)
	switch {
	case !slices.ContainsFunc(files, func(f File) bool { return !hasExtension(f.Path, attachments+" .txt .md") }):
		return true
	case l == nil:
		return among(Stem(k.path), "src main makefile") && !slices.ContainsFunc(sources, starts)
	case l != Python && slices.ContainsFunc(sources, func(o *outline) bool { return o.Path == k.target }):
		return false // A compiler finds the file where it is.
	case !slices.ContainsFunc(sources, starts), l == Go:
		return !testName().MatchString(Stem(k.path))
	case l.linked:
		return !IsHeader(k.path) && lacksFunction(sources)
	}
	return among(Stem(k.path), "main") && !slices.ContainsFunc(sources, func(o *outline) bool {
		return among(Stem(o.Path), "main")
	})
}

// lacksFunction reports whether C code declares a function that none of the files defines.
func lacksFunction(sources []*outline) bool {
	p := programOf(sources)
	return slices.ContainsFunc(sources, func(o *outline) bool {
		return slices.ContainsFunc(prototype().FindAllSubmatch(o.Data, -1), func(match [][]byte) bool {
			return !p.defined[string(match[1])]
		})
	})
}
