package intake

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/umpire/umpire/internal/lists"
	"github.com/umpire/umpire/internal/source"
	"github.com/umpire/umpire/internal/text"
)

const (
	// maxWrappers bounds the folders and zips around a download.
	maxWrappers = 8
	// maxInnerDownload bounds a download that was zipped again, and has to be copied to disk.
	maxInnerDownload = 256 << 20
)

var (
	errEmpty = errors.New("holds no submissions; give the zip that the LMS made, or a folder with a sub-folder, " +
		"source file or zip for each student")
	errAssignment = errors.New("is an assignment, not a class's submissions; " +
		"name the assignment first and the submissions second")
	errLinks  = errors.New("holds only links, which are not followed; copy the submissions into it")
	errSingle = errors.New("looks like one submission, not a class; " +
		"judge it with umpire check, or give each student a sub-folder")

	classFolder  = text.Pattern(`(?i)submissions|^(class|students|subs|downloads?)$`)
	absolutePath = text.Pattern(`^([A-Za-z]:)?[/\\]`)
)

func noFilesError(what string) error {
	return fmt.Errorf("%w but for %s; look at it in the LMS, or ask for the source files", source.ErrEmpty, what)
}

// detect reads a folder as a class, or else the one folder or zip that it wraps. Beside are the
// loose files of the folders around it.
func (d *Download) detect(dir *node, beside []*node, wrappers int) (*class, error) {
	nodes := dir.children()
	if slices.ContainsFunc(nodes, func(n *node) bool { return n.name == "assignment.toml" }) {
		return nil, errAssignment
	}
	if c := detectLMS(dir, nodes, beside); c != nil {
		return c, nil
	}
	candidates, others := sift(nodes)
	switch {
	case len(candidates) == 0 && slices.ContainsFunc(others, (*node).isLink):
		return nil, errLinks
	case len(candidates) == 0:
		return nil, errEmpty
	case isProject(candidates, others):
		return nil, errSingle
	}
	// One student's absolute path must not make the wrapping folder look like another student.
	inside := lists.Without(candidates, isAbsolute)
	if len(inside) != 1 || wrappers >= maxWrappers {
		return plainFolder(candidates, others)
	}
	only, inner := inside[0], inside[0]
	if only.hasExtension(".zip") && len(only.entries) == 1 {
		var err error
		if inner, err = d.unzip(only); err != nil {
			return nil, err
		}
		wrappers += maxWrappers / 2
	}
	if inner != nil && inner.folder {
		// Its name is all that tells a wrapping folder from the folder of a class's only student.
		wraps := classFolder().MatchString(only.name) || only.name == source.Stem(dir.name)
		c, err := d.detect(inner, slices.Concat(beside, others), wrappers+1)
		if err == nil && (wraps || c.layout != "folder" || len(c.students) > 1) {
			c.claimed[only] = true
			c.leaveRest(nodes)
			return c, nil
		}
		if err != nil && wraps && only.folder {
			return nil, err
		}
	}
	return plainFolder(candidates, others)
}

func isAbsolute(n *node) bool {
	return !slices.ContainsFunc(n.entries, func(e source.Entry) bool { return !absolutePath().MatchString(e.Raw) })
}

// detectLMS returns the layout that knows the most nodes, unless it leaves more possible
// submissions unexplained than it explains.
func detectLMS(dir *node, nodes, beside []*node) *class {
	files := lists.Without(nodes, systemClutter)
	var best *class
	for _, c := range []*class{
		gradescope(dir, files), github(dir, files, beside), moodle(files), blackboard(files), brightspace(files),
		canvas(files),
	} {
		if c != nil && len(c.students) > 0 && (best == nil || len(c.claimed) > len(best.claimed)) {
			best = c
		}
	}
	if best == nil {
		return nil
	}
	strays, _ := sift(slices.DeleteFunc(files, func(n *node) bool { return best.claimed[n] }))
	if len(strays) > len(best.claimed) || len(strays) == len(best.claimed) && best.layout == "canvas" {
		return nil
	}
	best.leaveRest(nodes)
	return best
}

// leaveRest lists as unused the nodes that nobody has claimed.
func (c *class) leaveRest(nodes []*node) {
	for _, n := range nodes {
		if c.claimed[n] {
			continue
		}
		why := notSubmission(n)
		if isAbsolute(n) {
			why = "an absolute path"
		} else if why == "" {
			why = "not named like the rest of this download; " +
				"if it is a student's, name it so or judge it with umpire check"
		}
		c.leave(n, why)
		c.noteDoubt(n)
	}
}

func systemClutter(n *node) bool {
	return strings.HasPrefix(n.name, "._") || among(n.name, "__macosx .ds_store thumbs.db desktop.ini")
}
