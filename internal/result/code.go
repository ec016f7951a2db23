package result

import (
	"slices"
	"strings"

	"github.com/umpire/umpire/internal/text"
)

// Code is a student's own files, with the names and lines that their result speaks of.
type Code struct {
	Format int        `json:"format"`
	Upload string     `json:"upload"`
	Files  []CodeFile `json:"files"`
	// Likeness is equal for programs that differ only in names, comments and layout. It is empty for one
	// that has too little of its own to tell.
	Likeness string `json:"likeness,omitempty"`
}

// A CodeFile is source code, which has Text, or another file, which has Data unless it is large.
type CodeFile struct {
	Path string `json:"path"`
	Text string `json:"text,omitempty"`
	Data []byte `json:"data,omitempty"`
	// Colours cuts Text into runs, each a letter for its kind and its length in bytes, as in "k3p1f4".
	Colours string `json:"colours,omitempty"`
	// Starter says that the file is one that students were given, and is unchanged.
	Starter bool `json:"starter,omitempty"`
}

// Lines returns those of a source file without their indentation, or nil if c, which may be nil, has no such file.
func (c *Code) Lines(path string) []string {
	if c == nil {
		return nil
	}
	i := slices.IndexFunc(c.Files, func(f CodeFile) bool { return f.Path == path })
	if i < 0 {
		return nil
	}
	lines := text.Lines(c.Files[i].Text)
	for i, line := range lines {
		lines[i] = strings.TrimSpace(line)
	}
	return lines
}
