// Package intake splits a class's download into one submission for each student. Every entry
// ends up with a student or on the list of what was not used, and no two students merge.
package intake

import (
	"cmp"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/umpire/umpire/internal/result"
	"github.com/umpire/umpire/internal/source"
	"github.com/umpire/umpire/internal/text"
)

// A Download is a class's submissions, listed but not yet read.
type Download struct {
	// Layout is one of those that result.Class names.
	Layout string
	// Submissions are sorted by ID.
	Submissions []Submission
	// Unused is sorted by path. A folder stands for all that is in it.
	Unused []result.Unused
	// Warnings tell the instructor, in a sentence or two each, how the download may have been misread.
	Warnings []string

	closers []func() error
}

// A Submission is one student's latest work. Its Shard is not set.
type Submission struct {
	result.Student

	// uploads are the latest first.
	uploads []source.Upload
	refusal error
}

// Read reads and tidies the submission. An error concerns this student alone. It may be called
// from several goroutines, until the download is closed.
func (s Submission) Read() (*source.Tree, error) {
	if s.refusal != nil {
		return nil, s.refusal
	}
	if len(s.uploads) == 1 {
		return source.FromEntries(s.uploads[0].Entries)
	}
	tree, _, err := source.Overlay(s.uploads)
	return tree, err
}

// Open lists a folder or a zip, and detects its layout. Skip names files and folders, as os.Open
// would take them, that are passed over without mention if they lie inside the folder.
func Open(path string, skip ...string) (*Download, error) {
	d := new(Download)
	if err := d.open(path, skip); err != nil {
		return nil, errors.Join(err, d.Close())
	}
	return d, nil
}

// Close releases the archive.
func (d *Download) Close() error {
	var errs []error
	for _, release := range slices.Backward(d.closers) {
		errs = append(errs, release())
	}
	d.closers = nil
	return errors.Join(errs...)
}

func (d *Download) open(path string, skip []string) error {
	entries, err := d.list(path, skip)
	if err != nil {
		return err
	}
	name := path
	if absolute, err := filepath.Abs(path); err == nil {
		name = absolute
	}
	root := &node{name: source.CleanName(filepath.Base(name)), folder: true, entries: entries}
	c, err := d.detect(root, nil, 0)
	if err != nil {
		return fmt.Errorf("%s %w", show(path), err)
	}
	d.Layout, d.Warnings = c.layout, c.allWarnings()
	assignIDs(c.students)
	for _, s := range c.students {
		d.Submissions = append(d.Submissions, s.submission())
		for _, u := range s.unused {
			u.Student = s.ID
			c.unused = append(c.unused, u)
		}
	}
	d.Unused = c.unused
	slices.SortFunc(d.Submissions, func(a, b Submission) int { return strings.Compare(a.ID, b.ID) })
	slices.SortStableFunc(d.Unused, func(a, b result.Unused) int { return strings.Compare(a.Path, b.Path) })
	return nil
}

func (d *Download) list(path string, skip []string) ([]source.Entry, error) {
	const cure = "give the zip that the LMS made, or a folder with one submission for each student"
	info, err := os.Stat(path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return nil, fmt.Errorf("%s: %w; %s", show(path), fs.ErrNotExist, cure)
	case err != nil:
		return nil, err
	case info.IsDir():
		return source.ListFolder(path, skip...)
	case !info.Mode().IsRegular():
		return nil, fmt.Errorf("%s is neither a folder nor a zip; %s", show(path), cure)
	case source.IsSource(path):
		return nil, fmt.Errorf("%s %w", show(path), errSingle)
	}
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	d.closers = append(d.closers, file.Close)
	entries, err := source.ListZipFolders(path, file, info.Size())
	switch {
	case err == nil:
		return entries, nil
	case isZip(path):
		return nil, fmt.Errorf("%s is damaged or incomplete; download it again", show(path))
	case source.IsArchive(path):
		return nil, fmt.Errorf("%s is not a zip; unpack it and give the folder", show(path))
	}
	return nil, fmt.Errorf("%s is neither a folder nor a zip; %s", show(path), cure)
}

// unzip lists a zip inside the download as a folder, or returns nil if it cannot be read.
func (d *Download) unzip(n *node) (*node, error) {
	e := n.entries[0]
	r, err := e.Open()
	if err != nil {
		return nil, nil //nolint:nilerr // It is then a student's, whose Read reports it.
	}
	d.closers = append(d.closers, r.Close)
	content, inPlace := r.(io.ReaderAt)
	if !inPlace {
		if e.Size > maxInnerDownload {
			return nil, nil
		}
		spool, err := os.CreateTemp("", "umpire-download-")
		if err != nil {
			return nil, fmt.Errorf("holds a zip that cannot be unpacked: %w", err)
		}
		if os.Remove(spool.Name()) != nil { // Windows removes no open file.
			d.closers = append(d.closers, func() error { return os.Remove(spool.Name()) })
		}
		d.closers = append(d.closers, spool.Close)
		_, err = io.Copy(spool, io.LimitReader(r, e.Size))
		if _, onDisk := errors.AsType[*fs.PathError](err); onDisk {
			return nil, fmt.Errorf("holds a zip that cannot be unpacked: %w", err)
		}
		content = spool
	}
	return zipNode(n, content), nil
}

func (s *student) submission() Submission {
	sub := Submission{Student: s.Student, uploads: s.uploads(), refusal: s.refusal}
	s.dropEarlier(sub.uploads)
	sub.Name, sub.Email = cmp.Or(tidyName(sub.Name), sub.ID), tidyName(sub.Email)
	for i, m := range sub.Members {
		sub.Members[i] = result.Member{ID: tidyName(m.ID), Name: tidyName(m.Name), Email: tidyName(m.Email)}
	}
	var entries []source.Entry
	for _, p := range s.parts {
		sub.Entries = append(sub.Entries, p.path)
		if len(s.times) > 1 && p.attempt != s.times[0] {
			p.as = strings.TrimSuffix(p.attempt+"/"+p.as, "/") // It matters which of two versions is the later.
		}
		entries = append(entries, p.renamed(p.as)...)
	}
	slices.Sort(sub.Entries)
	sub.Upload = source.Fingerprint(entries)
	if s.refusal != nil {
		sub.Upload = fmt.Sprintf("%x", sha256.Sum256([]byte(sub.Upload+s.refusal.Error())))
	}
	return sub
}

// uploads sorts the student's files by when they were handed in, the latest first.
func (s *student) uploads() []source.Upload {
	uploads := make([]source.Upload, max(1, len(s.times)))
	for i, time := range s.times {
		uploads[i].Time = time
	}
	for _, p := range s.parts {
		u := &uploads[max(0, slices.Index(s.times, p.attempt))]
		u.Entries = append(u.Entries, p.renamed(p.as)...)
	}
	return uploads
}

// dropEarlier lists as unused the earlier uploads of which nothing counts. Only their contents
// can tell, so this reads the submission of a student who has several.
func (s *student) dropEarlier(uploads []source.Upload) {
	if len(uploads) == 1 || s.refusal != nil {
		return
	}
	_, used, err := source.Overlay(uploads)
	if err != nil {
		return // Read reports it.
	}
	newest := map[string]string{}
	for _, p := range s.parts {
		if !p.folder && !source.IsArchive(p.as) {
			newest[p.as] = max(newest[p.as], p.attempt)
		}
	}
	s.drop(func(p part) string {
		if p.attempt == s.Submitted || used[p.attempt] && p.attempt >= newest[p.as] {
			return ""
		}
		return "an earlier attempt; a later upload replaces it"
	})
}

func tidyName(s string) string { return text.Clip(text.Squeeze(text.Valid([]byte(s))), 400) }

func show(name string) string { return text.Clip(text.Visible(name), 200) }
