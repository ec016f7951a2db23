package source

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"path"
	"slices"
	"strings"

	"github.com/dustin/go-humanize"

	"github.com/umpire/umpire/internal/lists"
)

// The limits of one submission. Clutter counts toward MaxEntries alone.
const (
	MaxFileSize  = 8 << 20
	MaxTotalSize = 32 << 20
	MaxFiles     = 2000
	// MaxEntries bounds what is listed, before clutter is told from files.
	MaxEntries = 200_000
	// MaxNesting is how many archives may stand one inside the other.
	MaxNesting = 4
	// MaxDepth is how many folders deep a file may lie.
	MaxDepth = 40
	// MaxArchiveMemory bounds, all together, the archives that cannot be read in place:
	// those inside others, and tar files once decompressed.
	MaxArchiveMemory = 128 << 20

	maxNameBytes = 255
	maxPathBytes = 800
	// maxAttachmentSize is the size above which a document, picture or recording is left out.
	maxAttachmentSize = 1 << 20
)

// A loader turns entries into a Tree. Its counts span every archive of the submission.
type loader struct {
	files   []File
	repairs []string
	// clutter holds a label for each thing that was skipped.
	clutter []string
	// archives are the paths of those unpacked, inner ones first. Each has become a folder.
	archives []string
	links    []link
	guessed  []guessedFile
	wrapper  string
	renamed  map[string]string
	// isSource is set once all the files have been read.
	isSource func(name string) bool

	refuseLinks bool

	listed, read, opened     int
	totalBytes, archiveBytes int64
}

func (l *loader) tree(entries []Entry) (*Tree, error) {
	if err := l.load(entries, "", 0); err != nil {
		return nil, err
	}
	if err := l.settleLinks(); err != nil {
		return nil, err
	}
	slices.SortStableFunc(l.files, byPath)
	l.isSource = sourceTest(l.files)
	l.decodeSources()
	if err := l.mergeDuplicates(); err != nil {
		return nil, err
	}
	l.dropBuildCopies()
	l.dropArchiveCopies()
	l.unwrap()
	l.restoreNames()
	l.dropBuildCopies() // Again: a changed name, or a wrapping folder called build, hides a copy.
	l.dropCaseCopies()
	if len(l.files) == 0 {
		if len(l.clutter) > 0 {
			return nil, fmt.Errorf("%w but for %s; hand in the source files", ErrEmpty, l.clutterList())
		}
		return nil, fmt.Errorf("%w; hand in the source files", ErrEmpty)
	}
	// Only here is it known which archives have stayed as folders, and so lengthen the paths.
	for _, f := range l.files {
		if err := newEntry(f.Path, 0, 0, nil).Err; err != nil {
			return nil, err
		}
	}
	if len(l.clutter) > 0 {
		l.repairs = slices.Insert(l.repairs, 0, "Left out clutter: "+l.clutterList()+".")
	}
	slices.SortFunc(l.files, byPath)
	return &Tree{Files: l.files, Repairs: l.repairs, guessed: l.guessed, wrapper: l.wrapper, renamed: l.renamed}, nil
}

// load reads the entries of one folder or archive, and puts them under prefix.
func (l *loader) load(entries []Entry, prefix string, nesting int) error {
	if err := l.list("the submission", len(entries)); err != nil {
		return err
	}
	slices.SortStableFunc(entries, func(a, b Entry) int { return strings.Compare(a.Path, b.Path) })
	entries = l.dropClutter(entries)
	entries = slices.DeleteFunc(entries, func(e Entry) bool {
		// Past this many, the rest are refused.
		setAside := e.IsLink() && !l.refuseLinks && len(l.links) < MaxFiles
		if setAside {
			l.links = append(l.links, newLink(e, prefix))
		}
		return setAside
	})
	hasSource := slices.ContainsFunc(entries, func(e Entry) bool { return isSurelySource(e.Path) })
	for _, e := range entries {
		if e.Err != nil {
			return e.Err
		}
	}
	archives, plain := lists.Split(entries, func(e Entry) bool { return isArchive(e, len(entries) == 1, hasSource) })
	plain = l.dropBulk(plain)
	if err := l.admit(plain); err != nil {
		return err
	}
	for _, e := range plain {
		data, err := e.Data(MaxFileSize)
		if err != nil {
			return err
		}
		l.files = append(l.files, File{path.Join(prefix, e.Path), data})
	}
	for _, e := range archives {
		files, unpacked := len(l.files), len(l.archives)
		err := l.unpack(e, path.Join(prefix, e.Path), nesting+1)
		if _, ok := errors.AsType[unreadableError](err); ok && hasSource && !IsSource(e.Path) {
			l.files, l.archives = l.files[:files], l.archives[:unpacked]
			l.note("Left out %s, which cannot be unpacked, and used the source files beside it.", e.Path)
		} else if err != nil {
			return err
		}
	}
	return nil
}

// isArchive looks inside a file only where a misnamed archive would otherwise lose the submission.
func isArchive(e Entry, alone, hasSource bool) bool {
	switch {
	case archiveName().MatchString(e.Path):
		return true
	case hasExtension(e.Path, ".jar"):
		return !hasSource && isSourceJar(e)
	}
	return alone && !hasExtension(e.Path, attachments) && archiveMagic().Match(e.head(8))
}

// isSourceJar recognises a project as BlueJ and Eclipse export it.
func isSourceJar(e Entry) bool {
	data, err := e.Data(maxAttachmentSize)
	if err != nil {
		return false
	}
	inside, _ := ListZip(e.Path, bytes.NewReader(data), e.Size)
	return slices.ContainsFunc(inside, func(e Entry) bool { return byClass(e.Path) })
}

func (l *loader) unpack(e Entry, name string, nesting int) error {
	if nesting > MaxNesting {
		return refuse(e.Path, "is past the limit of %d archives inside one another; "+
			"hand in one zip of the source files", MaxNesting)
	}
	l.opened++
	if l.opened > MaxFiles {
		const tooMany = "is past the limit of %s archives; hand in one zip of the source files"
		return refuse(e.Path, tooMany, humanize.Comma(int64(MaxFiles)))
	}
	l.listed-- // What it holds counts in its place.
	r, err := e.open()
	if err != nil {
		return err
	}
	defer r.Close()
	content, inPlace := r.(io.ReaderAt)
	if !inPlace {
		if err := l.holdArchive(e.Path, e.Size); err != nil {
			return err
		}
		data, err := e.Data(MaxArchiveMemory)
		if err != nil {
			return err
		}
		content = bytes.NewReader(data)
	}
	entries, err := l.listArchive(e.Path, content, e.Size)
	if err != nil {
		return err
	}
	if len(entries) == 0 {
		return unreadableError{fmt.Errorf("%s holds no files: %w; zip the source files again", show(e.Path), ErrEmpty)}
	}
	if err := l.load(entries, name, nesting); err != nil {
		return fmt.Errorf("in %s: %w", show(e.Path), err)
	}
	l.archives = append(l.archives, name)
	return nil
}

func (l *loader) list(name string, entries int) error {
	l.listed += entries
	if l.listed > MaxEntries {
		return refuse(name, "is past the limit of %s entries, clutter included; hand in only the source files",
			humanize.Comma(int64(MaxEntries)))
	}
	return nil
}

// admit applies the limits to the claimed sizes, so that a refusal reads nothing.
func (l *loader) admit(entries []Entry) error {
	l.read += len(entries)
	if l.read > MaxFiles {
		return fmt.Errorf("the submission has more than the limit of %s files; hand in only the source files",
			humanize.Comma(int64(MaxFiles)))
	}
	for _, e := range entries {
		if e.Size > MaxFileSize {
			_, err := e.Data(MaxFileSize)
			return err
		}
		l.totalBytes += e.Size
		if l.totalBytes > MaxTotalSize {
			return refuse(e.Path, "takes the submission past the limit of %s in all; hand in only the source files",
				mebibytes(MaxTotalSize))
		}
	}
	return nil
}

// note records a repair. The names in it are the student's, so they are made safe to show.
func (l *loader) note(format string, names ...string) {
	shown := lists.Map(names, func(name string) any { return show(name) })
	l.repairs = lists.Add(l.repairs, fmt.Sprintf(format, shown...))
}
