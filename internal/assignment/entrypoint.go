package assignment

import (
	"path"
	"slices"
	"strings"

	"github.com/umpire/umpire/internal/submission"
)

// readEntryPoint reads which file is started, and which files the students may not change.
func (l *loader) readEntryPoint() error {
	provided := paths(l.a.Provided)
	for _, written := range l.Fixed {
		file, found := find(provided, written)
		if !found {
			return l.errorf("fixed", "there is no provided/%s; %s", written,
				suggest(written, provided, "put the file there, or take it off the list"))
		}
		l.a.Fixed = append(l.a.Fixed, file)
	}
	if l.Main == "" {
		return nil
	}
	known := provided
	if l.a.Solution != nil {
		known = slices.Concat(provided, paths(l.a.Solution.Files))
	}
	var found bool
	l.a.Main, found = find(known, l.Main)
	if !found && (l.a.Solution != nil || path.Ext(l.Main) == "") {
		return l.errorf("main", "neither provided/ nor solution/ has a file %s; %s", l.Main,
			suggest(l.Main, known, `name the file to start, like main = "main.py"`))
	}
	return nil
}

func paths(files []submission.File) []string {
	var all []string
	for _, f := range files {
		all = append(all, f.Path)
	}
	return all
}

// find also takes a path with folders before it, since those that wrap all files are dropped in reading.
func find(known []string, written string) (file string, found bool) {
	written = path.Clean(strings.ReplaceAll(written, `\`, "/"))
	for rest, more := written, true; more; _, rest, more = strings.Cut(rest, "/") {
		if slices.Contains(known, rest) {
			return rest, true
		}
	}
	return written, false
}
