package assignment

import (
	"path"
	"slices"
	"strings"

	"github.com/umpire/umpire/internal/source"
	"github.com/umpire/umpire/internal/text"
)

// readEntryPoint reads which file is started, and which files the students may not change.
func (l *loader) readEntryPoint() error {
	provided := source.Paths(l.a.Provided)
	for _, written := range l.Fixed {
		file, found := find(provided, written)
		if !found {
			return l.errorf("fixed", "there is no provided/%s; %s", written,
				text.Suggest(written, provided, "put the file there, or take it off the list"))
		}
		l.a.Fixed = append(l.a.Fixed, file)
	}
	if l.Main == "" {
		return nil
	}
	known := provided
	if l.a.Solution != nil {
		known = slices.Concat(provided, source.Paths(l.a.Solution.Files))
	}
	var found bool
	l.a.Main, found = find(known, l.Main)
	if !found && (l.a.Solution != nil || path.Ext(l.Main) == "") {
		return l.errorf("main", "neither provided/ nor solution/ has a file %s; %s", l.Main,
			text.Suggest(l.Main, known, `name the file to start, like main = "main.py"`))
	}
	return nil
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
