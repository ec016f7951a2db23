package intake

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/umpire/umpire/internal/lists"
	"github.com/umpire/umpire/internal/source"
)

const (
	// otherSources are those of languages that an assignment's own build and run commands may serve.
	otherSources = ".ts .rb .kt .cs .hs .ml .scala .swift .php .pl .lua .jl .r .rkt .zig .dart .pas " +
		".f90 .jar .ipynb"
	headers      = ".h .hpp"
	projectFiles = "pom.xml build.gradle build.gradle.kts go.mod cargo.toml cmakelists.txt package.bluej .classpath " +
		"__init__.py"
	projectParts = "src test tests lib include bin out build target dist obj doc docs data resources cmd internal " +
		"pkg gradle"
	// maxProjectFiles bounds the loose files that are read to see whether they are one program.
	maxProjectFiles = 40
)

// plainFolder makes a student of each candidate.
func plainFolder(candidates, others []*node) (*class, error) {
	c := newClass("folder")
	var downloads []string
	for _, n := range candidates {
		if s := c.add(n); holdsDownload(n) {
			s.refusal = fmt.Errorf("%s holds the work of several students; grade it by itself", show(n.path))
			downloads = append(downloads, show(n.path))
		}
	}
	if len(downloads) == len(candidates) {
		return nil, fmt.Errorf("holds whole downloads (%s); give one of them", strings.Join(downloads, ", "))
	}
	c.leaveRest(others)
	c.warnOfLMSNames(slices.Concat(candidates, others))
	return c, nil
}

// add makes a student of a node, named after it.
func (c *class) add(n *node) *student {
	id, as := n.name, ""
	if !n.folder {
		id, as = source.Stem(n.name), n.name
	}
	s := c.student(n.raw, id, id)
	s.spareID = n.name
	c.give(s, part{node: n, as: as})
	return s
}

// sift separates the nodes that could each be a student's whole submission from the others.
func sift(nodes []*node) (candidates, others []*node) {
	return lists.Split(nodes, func(n *node) bool { return notSubmission(n) == "" })
}

// notSubmission says why a node cannot be a student's whole submission, or returns "".
func notSubmission(n *node) string {
	switch {
	case systemClutter(n):
		return "left by the operating system"
	case n.name == ".." || n.name == ".":
		return "a path that leaves the download"
	case n.folder && source.IsToolFolder(n.name):
		return "a tool's folder"
	case strings.HasPrefix(n.name, "."):
		return "hidden; if it is a student's, take the dot off its name"
	case n.folder && holds(n, "class.json") && holds(n, "results"):
		return "the results of an earlier run"
	case n.hasExtension(headers):
		return "a header, not a program; put each student's files in a sub-folder"
	case n.isLink():
		return "a link, which is not followed; if it is a student's, put a copy in its place"
	case n.folder, isProgram(n.name), n.entries[0].Err != nil:
		return ""
	}
	return "not a folder, a source file or an archive"
}

func isProgram(name string) bool {
	return source.IsSource(name) || source.IsArchive(name) || (&node{name: name}).hasExtension(otherSources)
}

func holds(dir *node, name string) bool {
	return slices.ContainsFunc(dir.entries, func(e source.Entry) bool {
		if !strings.Contains(e.Raw, name) {
			return false
		}
		parts := split(e.Raw)
		return len(parts) > dir.depth && parts[dir.depth] == name
	})
}

// holdsDownload reports whether a would-be student is a class. It does not look into a zip
// inside a zip, which would cost as much as reading the submission.
func holdsDownload(n *node) bool {
	if n.hasExtension(".zip") {
		r, err := n.entries[0].Open()
		if err != nil {
			return false
		}
		defer r.Close()
		if content, inPlace := r.(io.ReaderAt); inPlace {
			n = zipNode(n, content)
		}
	}
	if n == nil || !n.folder {
		return false
	}
	nodes := n.children()
	c := detectLMS(n, nodes, nil)
	if c == nil {
		candidates, others := sift(nodes)
		return among(n.name, "submissions submissions.zip") && len(candidates) > 1 && !isProject(candidates, others)
	}
	isWork := func(p part) bool { return isProgram(p.name) || p.folder && c.layout != "canvas" }
	// A student's own test data may be named like Canvas's entries.
	programs := lists.Where(c.students, func(s *student) bool { return slices.ContainsFunc(s.parts, isWork) })
	return len(programs) > 1
}

// isProject reports whether at least half of the candidates are evidently parts of one program.
func isProject(candidates, others []*node) bool {
	if len(candidates) > maxProjectFiles {
		return false
	}
	built := slices.ContainsFunc(others, func(n *node) bool { return among(n.name, projectFiles) })
	sources := map[*node]source.File{}
	for _, n := range slices.Concat(candidates, others) {
		if !n.folder && source.IsSource(n.name) && !systemClutter(n) && len(sources) < 2*maxProjectFiles {
			sources[n] = source.File{Path: n.name, Data: []byte(n.text(64 << 10))}
		}
	}
	linked := func(n *node) bool {
		for other, file := range sources {
			if other != n && (source.Uses(sources[n], file) || source.Uses(file, sources[n])) {
				return true
			}
		}
		return false
	}
	sure, likely := 0, 0
	for _, n := range candidates {
		_, isSource := sources[n]
		switch {
		case n.folder && n.name == "src",
			isSource && (built || among(source.Stem(n.name), "main __main__ __init__") || linked(n)):
			sure++
		case n.folder && among(n.name, projectParts):
			likely++
		}
	}
	return (sure > 0 || built) && 2*(sure+likely) >= len(candidates)
}
