// Package code makes what a graded class keeps of a submission: its files, their colours, and what tells a copy.
package code

import (
	"bytes"
	"path"
	"slices"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/umpire/umpire/internal/lang"
	"github.com/umpire/umpire/internal/lists"
	"github.com/umpire/umpire/internal/result"
	"github.com/umpire/umpire/internal/source"
	"github.com/umpire/umpire/internal/text"
)

const (
	// maxData is what is kept, in all, of files that are no source code.
	maxData = 1 << 20
	// colouringTime is for a whole submission. Ordinary code takes a hundredth of it.
	colouringTime = 5 * time.Second
)

// Of keeps the student's own files of a request. Starter files are the given ones besides its provided files.
func Of(r lang.Request, starter []source.File) *result.Code {
	// A fixed file is the instructor's, who may not want it read.
	own := lists.Without(r.Tree.Files, func(f source.File) bool {
		return slices.ContainsFunc(r.Provided, func(p source.File) bool {
			return slices.Contains(r.Fixed, p.Path) && bytes.Equal(p.Data, f.Data)
		})
	})
	given, known := slices.Concat(r.Provided, starter), source.Paths(source.Code(own))
	c, room, deadline := &result.Code{Files: []result.CodeFile{}}, maxData, time.Now().Add(colouringTime)
	for _, f := range own {
		kept := result.CodeFile{Path: f.Path}
		kept.Starter = slices.ContainsFunc(given, func(g source.File) bool { return source.SameWords(f, g) })
		// With commands of the instructor's own, any text may be the program.
		mayBeCode := r.InPlace || len(known) == 0 || strings.EqualFold(path.Base(f.Path), "makefile")
		switch {
		case slices.Contains(known, f.Path) || source.IsHeader(f.Path) || mayBeCode && isText(f.Data):
			kept.Text = text.NormalizeNewlines(text.Valid(f.Data))
			kept.Colours = colours(f.Path, kept.Text, deadline)
		case len(f.Data) <= room:
			kept.Data, room = f.Data, room-len(f.Data)
		}
		c.Files = append(c.Files, kept)
	}
	c.Likeness = likeness(c.Files, given)
	return c
}

func isText(data []byte) bool {
	return len(data) <= maxData && utf8.Valid(data) && bytes.IndexByte(data, 0) < 0
}

// Tree is a submission that can be built as the one that c was made of.
func Tree(c *result.Code) (*source.Tree, error) {
	return source.FromFiles(lists.Map(c.Files, func(f result.CodeFile) source.File {
		return source.File{Path: f.Path, Data: append([]byte(f.Text), f.Data...)}
	}))
}
