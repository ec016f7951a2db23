package importer

import (
	"os"
	"path"
	"slices"
	"strings"

	"github.com/umpire/umpire/internal/lang/shell"
	"github.com/umpire/umpire/internal/lists"
	"github.com/umpire/umpire/internal/source"
	"github.com/umpire/umpire/internal/text"
)

var pathLike = text.Pattern(`[\pL\pN_.+-]*[./][\pL\pN_./+-]*`)

// withFiles puts first in a case the files that its arguments name, and those that these or its input name in turn.
func (o *original) withFiles(s script) (c shell.Case, err error) {
	var names []string
	mentions := func(data []byte) {
		for _, word := range pathLike().FindAll(data[:min(len(data), maxCommands)], -1) {
			if name := path.Clean(string(word)); strings.Contains(name, "/") || !o.isFolder(name) {
				names = lists.Add(names, name)
			}
		}
	}
	for _, step := range s.steps {
		for _, arg := range lists.Without(step.Args, func(arg string) bool { return arg == "" }) {
			if liesOutside(arg) {
				return nil, unfit("The test names " + arg + ", which lies outside its folder.")
			}
			names = lists.Add(names, path.Clean(arg), path.Clean(arg[strings.IndexByte(arg, '=')+1:]))
		}
		mentions(step.Data)
	}
	written := func(name string) bool {
		return slices.ContainsFunc(c, func(step shell.Step) bool { return strings.HasPrefix(step.Name+"/", name+"/") })
	}
	for i := 0; i < len(names) && err == nil; i++ {
		var data []byte
		switch name, dir := names[i], path.Dir(names[i]); {
		case name == "." || written(name):
		case !o.exists(name) || slices.Contains(s.removed, name) || name == path.Clean(s.start):
			if dir != "." && o.isFolder(dir) && !written(dir) { // the program may be meant to write there
				err = c.Write(dir+"/", nil)
			}
		case o.isFolder(name):
			names, err = lists.Add(names, o.list(name)...), c.Write(name+"/", nil)
		default:
			if data, err = o.read(name); err == nil {
				err = c.Write(name, data)
			}
			if strings.HasPrefix(string(data), "#!") {
				err = unfit("The test uses the script " + name + ", and a case has no files that can be run.")
			}
			mentions(data)
		}
	}
	if err != nil {
		return nil, err
	}
	// Reading it again holds the whole to the limits of a case.
	return shell.Parse([]byte(append(c, s.steps...).Lines(shell.Program)))
}

// unnamed says why a file beside the tests is not carried over. In provided/, a solution would answer for a student.
func unnamed(name string) string {
	if source.Of(name) != nil {
		return "Students hand in their own source code. If this is a solution, name it with --solution."
	}
	return "No test that is carried over names it. If it is data that programs open by themselves, " +
		"copy it to provided/."
}

// liesOutside reports whether an argument names a file that the test had and a case cannot have.
func liesOutside(arg string) bool {
	if !path.IsAbs(arg) || arg == os.DevNull || arg == "/" {
		return strings.HasPrefix(path.Clean(arg), "../")
	}
	_, err := os.Lstat(arg)
	return err == nil
}
