package lang

import (
	"context"
	"slices"

	"github.com/umpire/umpire/internal/source"
)

// A Workshop is what a toolchain can do to help explain the failures of a built program. No mark depends on it.
type Workshop struct {
	Language *source.Language
	// Sources are the submission's files in use, as they were built. A line that building has not changed is
	// where the student has it.
	Sources []source.File
	// Hiding are those of the submission's files that have the name of an installed module.
	Hiding []string
	// Shelf, if set, is a folder that the program can read already. A Revision must then name no other.
	Shelf string
	// Rebuild builds the same program again with other texts in some of the Sources, and repeats none of the
	// choices and repairs. If they do not compile, it returns the errors and no program.
	Rebuild func(context.Context, Revision) (Program, []Remark, error)
	// Warnings, if set, returns those of the compiler's that seldom show up in a correct program.
	Warnings func(context.Context) []Remark
}

// A Revision is another version of a program.
type Revision struct {
	Files []source.File
	// Read are further folders that its runs may read.
	Read []string
}

// Text returns the new text of a file, or else the old one.
func (r Revision) Text(path string, old []byte) []byte {
	if at := slices.Index(source.Paths(r.Files), path); at >= 0 {
		return r.Files[at].Data
	}
	return old
}

// A Remark is what a compiler says of one line.
type Remark struct {
	File string
	Line int
	Text string
}

// Workshop returns nil if the toolchain has none for the code behind a kind of entry.
func (i Info) Workshop(kind EntryKind) *Workshop {
	if kind.IsOwn() {
		kind = Main
	}
	return i.Workshops[kind]
}
