// Package demo is a small class of model-written programs for the table tennis
// assignment. Each is one of four right programs, with a few replacements.
package demo

import (
	"fmt"
	"io/fs"
	"path"
	"strings"

	"github.com/umpire/umpire/internal/source"
	"github.com/umpire/umpire/internal/text"
	"github.com/umpire/umpire/spec"
)

// Assignment is the built-in assignment that the class answers.
const Assignment = "table-tennis"

// A base is a right program.
type base struct {
	language string
	files    fs.FS
	dir      string
}

// A Program is one submission.
type Program struct {
	ID string
	base
	// folder and header go before each file's name and content.
	folder, header string
	// old is replaced by new. It stands once in the base.
	old, new string
}

// Class lists the submissions.
func Class() []Program {
	var (
		words  = base{"Java", spec.FS, Assignment + "/solution"}
		lines  = base{"Java", programs, "programs/lines"}
		python = base{"Python", programs, "programs/python"}
		c      = base{"C", programs, "programs/c"}
	)
	class := []Program{
		{base: words},
		// This one, and three more below, apply each change at once.
		{base: lines, old: "adjustmentForTournament += adjustValue;", new: "rating += adjustValue;"},
		{base: python},
		{base: words, folder: "Prog1/src", old: "difference > level[band]", new: "difference >= level[band]"},
		{base: lines, folder: "prog1/src"},
		{
			base:   words,
			folder: "src/main/java/club",
			header: "package club;\n\n",
			old:    "adjustmentForTournament += adjustValue;",
			new:    "rating += adjustValue;",
		},
		{base: c},
		{base: lines, old: "No adjustment necessary", new: "No adjustments necessary"},
		{base: python, old: "play(name, before[name]", new: "play(name, after[name]"},
		{
			base: words,
			old:  "    private int rating;",
			new:  "    private int wins; // for a later report\n    private int rating;",
		},
		{base: lines, old: "int other = Math.abs(result);", new: "int other = Math.abs(result)"},
		{base: c, old: "own = p->before", new: "own = p->after"},
		{base: lines, old: "gap <= level[i]", new: "gap < level[i]"},
	}
	for i := range class {
		class[i].ID = fmt.Sprintf("submission-%02d", i+1)
	}
	return class
}

func (p Program) tree() (*source.Tree, error) {
	if p.language == standInLanguage {
		return &source.Tree{Files: []source.File{{Path: standInFile, Data: []byte(p.new + "\n")}}}, nil
	}
	entries, err := fs.ReadDir(p.files, p.dir)
	if err != nil {
		return nil, err
	}
	tree, replaced := &source.Tree{}, 0
	for _, e := range entries {
		content, err := fs.ReadFile(p.files, path.Join(p.dir, e.Name()))
		if err != nil {
			return nil, err
		}
		code := text.NormalizeNewlines(string(content))
		if p.old != "" {
			replaced += strings.Count(code, p.old)
			code = strings.ReplaceAll(code, p.old, p.new)
		}
		tree.Files = append(tree.Files, source.File{Path: path.Join(p.folder, e.Name()), Data: []byte(p.header + code)})
	}
	if p.old != "" && replaced != 1 {
		return nil, fmt.Errorf("the demo's %s cannot be made: %q stands %d times in %s", p.ID, p.old, replaced, p.dir)
	}
	return tree, nil
}
