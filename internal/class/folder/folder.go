// Package folder is where a graded class is kept. Every file is written
// whole or not at all, so a run may be killed, or share the folder with other shards.
package folder

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/umpire/umpire/internal/disk"
	"github.com/umpire/umpire/internal/result"
	"github.com/umpire/umpire/internal/text"
)

const (
	// ClassName is the file that says what was graded.
	ClassName     = "class.json"
	publishedName = "published.json"
	gradeAgain    = "run `umpire grade` again to replace it"
)

// A Dir is the path of such a folder.
type Dir string

// Path joins a slash-separated name to the folder.
func (d Dir) Path(name string) string { return filepath.Join(string(d), filepath.FromSlash(name)) }

// Write replaces a file, unless it has this content already.
func (d Dir) Write(name string, content []byte) error {
	path := d.Path(name)
	if old, err := os.ReadFile(path); err == nil && bytes.Equal(old, content) {
		return nil
	}
	if err := disk.WriteFile(path, content, 0o666); err != nil {
		return fmt.Errorf("%w; mend that and run the command again, which goes on where it stopped",
			cannotWrite(path, err))
	}
	return nil
}

func cannotWrite(path string, err error) error {
	return fmt.Errorf("cannot write %s: %w", path, cmp.Or(errors.Unwrap(err), err)) // its path is the temporary one
}

// Swap replaces a file that people edit too, if it still holds was, which is nil for no file.
// Otherwise the error wraps disk.ErrChanged.
func (d Dir) Swap(name string, was, content []byte) error {
	if err := disk.Swap(d.Path(name), was, content); err != nil {
		return fmt.Errorf("%w; if a spreadsheet has it open, close that, and try again", cannotWrite(d.Path(name), err))
	}
	return nil
}

// Stamp changes whenever one of the files does, or a folder gets a file.
func (d Dir) Stamp(names ...string) string {
	var stamp []byte
	for _, name := range names {
		if info, err := os.Stat(d.Path(name)); err == nil {
			stamp = fmt.Append(stamp, info.Size(), info.ModTime().UnixNano())
		}
		stamp = append(stamp, '/')
	}
	return string(stamp)
}

// WriteFolder has fill make a folder, which then appears whole. One that is there already stays.
func (d Dir) WriteFolder(name string, fill func(path string) error) error {
	path := d.Path(name)
	if _, err := os.Stat(path); err == nil {
		return nil
	}
	return disk.Put(path, fill)
}

func (d Dir) writeJSON(name string, value any) error {
	content, err := json.MarshalIndent(value, "", "  ")
	if err != nil {
		return err
	}
	return d.Write(name, append(content, '\n'))
}

func (d Dir) readJSON(name, cure string, into any) error {
	path := d.Path(name)
	content, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	decoded, _ := text.Decode(content)
	content = []byte(decoded)
	var header struct{ Format int }
	err = json.Unmarshal(content, &header)
	if err == nil && header.Format > result.Format {
		return fmt.Errorf("%s has format %d, which is %w; upgrade umpire", path, header.Format, ErrNewer)
	} else if err == nil && header.Format < 1 {
		err = errors.New("it has no format number")
	} else if err == nil {
		err = json.Unmarshal(content, into)
	}
	if bad, ok := errors.AsType[*json.SyntaxError](err); ok {
		path += fmt.Sprint(":", 1+bytes.Count(content[:bad.Offset], []byte("\n")))
	}
	if err != nil {
		return fmt.Errorf("%s: damaged (%w); %s", path, err, cure)
	}
	return nil
}

// ErrNewer is wrapped by the error for a file that a later release wrote.
var ErrNewer = errors.New("newer than this release reads")

// WriteClass stores what is being graded.
func (d Dir) WriteClass(c *result.Class) error { return d.writeJSON(ClassName, c) }

// Class reads what WriteClass stored. The error wraps fs.ErrNotExist if nothing was.
func (d Dir) Class() (*result.Class, error) {
	var c result.Class
	err := d.readJSON(ClassName, gradeAgain, &c)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("%s: %w; name the folder that `umpire grade --out` wrote",
			d.Path(ClassName), fs.ErrNotExist)
	}
	for _, s := range c.Students {
		if err == nil && (!filepath.IsLocal(s.ID) || filepath.Base(s.ID) != s.ID) {
			err = fmt.Errorf("%s: damaged (%q is no id); %s", d.Path(ClassName), s.ID, gradeAgain)
		}
	}
	return &c, err
}

// WriteResult stores a student's result.
func (d Dir) WriteResult(id string, r *result.Result) error { return d.writeJSON(ResultName(id), r) }

// ResultName is where the folder keeps a student's result.
func ResultName(id string) string { return "results/" + id + ".json" }

// CodeName is where it keeps their code.
func CodeName(id string) string { return "sources/" + id + ".json" }

// PageName is where it keeps their feedback page.
func PageName(id string) string { return "feedback/" + id + ".html" }

// StoredResult reads a student's result, whether or not it counts.
func (d Dir) StoredResult(id string) (*result.Result, error) {
	var r result.Result
	return &r, d.readJSON(ResultName(id), gradeAgain, &r)
}

// Result reads a student's result, if it is that of this class's run and upload. The
// error says why there is none that counts.
func (d Dir) Result(c *result.Class, s result.Student) (*result.Result, error) {
	r, err := d.StoredResult(s.ID)
	cure := "run `umpire grade` again"
	if c.Shards > 1 {
		cure = fmt.Sprintf("run `umpire grade` with --shard %d/%d", s.Shard, c.Shards)
	}
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return nil, errors.New("there is no result yet; " + cure)
	case err != nil:
		return nil, err
	case r.Run != c.Run || r.Upload != s.Upload:
		return nil, errors.New("the result is from an earlier submission, assignment or seed; " + cure)
	}
	return r, nil
}

// WriteCode stores what was judged of a student.
func (d Dir) WriteCode(id string, c *result.Code) error { return d.writeJSON(CodeName(id), c) }

// Code reads what WriteCode stored, or returns nil if that is missing, damaged or of another upload.
// No mark depends on it, and grading again brings it back.
func (d Dir) Code(s result.Student) *result.Code {
	var c result.Code
	if err := d.readJSON(CodeName(s.ID), gradeAgain, &c); err != nil || c.Upload != s.Upload {
		return nil
	}
	return &c
}

// Standing reads all that the folder has of a student but the mark. The error wraps ErrNewer.
func (d Dir) Standing(c *result.Class, student result.Student) (s result.Standing, err error) {
	if s.Student = student; s.Absent {
		s.Missing = "nothing was handed in"
		return s, nil
	}
	s.Code = d.Code(student)
	if s.Result, err = d.Result(c, student); err != nil && !errors.Is(err, ErrNewer) {
		s.Missing, err = err.Error(), nil
	}
	return s, err
}

// WritePublished stores what the instructor has been told.
func (d Dir) WritePublished(p *result.Published) error { return d.writeJSON(publishedName, p) }

// Published reads what WritePublished stored. The error wraps fs.ErrNotExist if nothing was.
func (d Dir) Published() (*result.Published, error) {
	var p result.Published
	return &p, d.readJSON(publishedName, "delete it, and check that each score in the adjustments is still meant", &p)
}

// Tidy removes what a killed run was writing. No other run may be using the folder.
func (d Dir) Tidy() {
	for _, folder := range []string{".", "results", "sources", "feedback", "rerun"} {
		entries, _ := os.ReadDir(d.Path(folder)) // what cannot be listed or removed does no harm
		for _, e := range entries {
			if strings.HasPrefix(e.Name(), disk.DraftPrefix) {
				_ = os.RemoveAll(d.Path(folder + "/" + e.Name()))
			}
		}
	}
}
