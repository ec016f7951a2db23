package importer

import (
	"errors"
	"fmt"
	"io/fs"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/mitchellh/go-wordwrap"

	"github.com/umpire/umpire/internal/assignment"
	"github.com/umpire/umpire/internal/source"
	"github.com/umpire/umpire/internal/text"
)

// ListName is the file of the new assignment that lists what was not carried over.
const ListName = "not-imported.txt"

// An original is the folder that is imported. It notes what is read, so that the rest can be listed.
type original struct {
	fs.FS
	dir string
	// seen is true for what was read or omitted, and false for the folders that lead there.
	seen      map[string]bool
	omissions []omission
}

type omission struct {
	places []string
	why    string
}

// errorf complains of a file, at a line unless that is 0.
func (o *original) errorf(name string, line int, format string, args ...any) error {
	place := filepath.Join(o.dir, name)
	if line > 0 {
		place += fmt.Sprint(":", line)
	}
	return fmt.Errorf("%s: %w", place, fmt.Errorf(format, args...))
}

func (o *original) see(name string) {
	for dir := path.Dir(name); dir != "." && dir != "/"; dir = path.Dir(dir) {
		if !o.seen[dir] {
			o.seen[dir] = false
		}
	}
	o.seen[name] = true
}

func (o *original) exists(name string) bool {
	_, err := fs.Lstat(o.FS, name)
	return err == nil
}

func (o *original) isFolder(name string) bool {
	info, err := fs.Stat(o.FS, name)
	return err == nil && info.IsDir()
}

// read returns errTooLarge as it is, and never nil without an error.
func (o *original) read(name string) (data []byte, err error) {
	o.see(name)
	info, err := fs.Stat(o.FS, name)
	switch {
	case err != nil:
	case !info.Mode().IsRegular():
		err = errors.New("it is no plain file")
	case info.Size() > assignment.MaxFileSize:
		return nil, errTooLarge
	default:
		data, err = fs.ReadFile(o.FS, name)
	}
	if failure, ok := errors.AsType[*fs.PathError](err); ok {
		err = failure.Err
	}
	if err != nil {
		return nil, o.errorf(name, 0, "%w; put a readable file there, and no link that leads out of the folder", err)
	}
	return append([]byte{}, data...), nil
}

// text is what a file says, however an editor saved it. It is empty if there is no such file.
func (o *original) text(name string) (string, error) {
	if !o.exists(name) {
		return "", nil
	}
	data, err := o.read(name)
	if errors.Is(err, errTooLarge) {
		err = o.errorf(name, 0, "%w", err)
	}
	decoded, _ := text.Decode(data)
	return text.NormalizeNewlines(decoded), err
}

// list returns the paths of what a folder has, but for hidden files and the leftovers of tools.
func (o *original) list(folder string) (names []string) {
	entries, err := fs.ReadDir(o.FS, folder)
	if err != nil && o.exists(folder) {
		o.omit(folder, "It cannot be read as a folder.")
	}
	for _, e := range entries {
		if !strings.HasPrefix(e.Name(), ".") && !source.IsToolFolder(e.Name()) {
			names = append(names, path.Join(folder, e.Name()))
		}
	}
	return names
}

// readAll reads a file, or all files below a folder.
func (o *original) readAll(name string) (files []source.File, _ error) {
	if !o.isFolder(name) {
		data, err := o.read(name)
		return []source.File{{Path: name, Data: data}}, err
	}
	for _, inner := range o.list(name) {
		more, err := o.readAll(inner)
		if err != nil {
			return nil, err
		}
		files = append(files, more...)
	}
	return files, nil
}

// omit lists a file, a folder or a setting as not carried over.
func (o *original) omit(place, why string) {
	o.see(place)
	if o.isFolder(place) {
		place += "/"
	}
	at := slices.IndexFunc(o.omissions, func(other omission) bool { return other.why == why })
	if at < 0 {
		o.omissions = append(o.omissions, omission{[]string{place}, why})
	} else if !slices.Contains(o.omissions[at].places, place) {
		o.omissions[at].places = append(o.omissions[at].places, place)
	}
}

// omitRest lists what has not been seen below a folder.
func (o *original) omitRest(folder string, why func(name string) string) {
	for _, name := range o.list(folder) {
		if whole, entered := o.seen[name]; !entered {
			o.omit(name, why(name))
		} else if !whole {
			o.omitRest(name, why)
		}
	}
}

// Omissions lists what was not carried over, naming only the first few places that have the same reason.
func (o *original) Omissions() string {
	return o.describe(func(places []string) string { return text.Some(places, 4, strings.Clone) })
}

func (o *original) listFile() source.File {
	all := o.describe(func(places []string) string { return strings.Join(places, "\n  ") })
	return source.File{Path: ListName, Data: []byte("What `umpire init --import` left out or changed:\n" + all)}
}

func (o *original) describe(name func(places []string) string) string {
	var b strings.Builder
	for _, each := range o.omissions {
		why := strings.ReplaceAll(wordwrap.WrapString(each.why, 100), "\n", "\n      ")
		fmt.Fprintf(&b, "  %s\n      %s\n", name(each.places), why)
	}
	return b.String()
}

// An unfit error says in whole sentences why something is not carried over, though nothing is wrong with it.
type unfit string

func (why unfit) Error() string { return string(why) }

func isUnfit(err error) bool {
	_, is := errors.AsType[unfit](err)
	return is || errors.Is(err, errTooLarge)
}

// sentence makes a reason of an error.
func sentence(err error) string {
	if why, is := errors.AsType[unfit](err); is {
		return string(why)
	}
	return "It cannot be used: " + err.Error() + "."
}
