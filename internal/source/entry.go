package source

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/unicode/norm"

	"github.com/umpire/umpire/internal/text"
)

// An Entry is a file of an archive or a folder whose data has not been read.
type Entry struct {
	// Path is relative NFC text with forward slashes. It may be changed before the entry is
	// given to FromEntries. If Err is set it may hold "..", and is fit only for telling
	// whose entry this is.
	Path string
	// Size is what the archive claims. Reading holds it to that.
	Size int64
	// Err says why the entry is refused: it escapes, is a link, is encrypted, and so on.
	Err error
	// Raw is the name as it was stored. Two of them may have the same Path.
	Raw string
	// Folder marks an entry of ListFolder or ListZipFolders that has no data.
	Folder bool

	// mode is kept for when the path is changed, and target gives a link's as it is stored.
	mode   fs.FileMode
	target func() string
	// crc is the checksum that a zip has stored, if zipped is set.
	crc    uint32
	zipped bool
	open   func() (io.ReadCloser, error)
}

// IsLink reports whether the entry is refused only for being a link.
func (e Entry) IsLink() bool { return errors.Is(e.Err, errLink) }

// linkTarget returns where a link leads from its own folder, or "" if that is unknown.
func (e Entry) linkTarget() string {
	if e.target == nil {
		return ""
	}
	return CleanName(e.target())
}

// Data reads the entry, unless it is refused or is larger than limit bytes.
func (e Entry) Data(limit int64) ([]byte, error) {
	if e.Err != nil {
		return nil, e.Err
	}
	if e.Size > limit {
		return nil, refuse(e.Path, "is larger than the limit of %s; hand in the source files without it",
			mebibytes(limit))
	}
	r, err := e.open()
	if err != nil {
		return nil, err
	}
	defer r.Close()
	// Reading on to the end is what makes a zip compare its checksum.
	data := bytes.NewBuffer(make([]byte, 0, e.Size+bytes.MinRead+1))
	if _, err := data.ReadFrom(io.LimitReader(r, e.Size+1)); err != nil {
		if _, onDisk := errors.AsType[*fs.PathError](err); onDisk {
			return nil, err
		}
		return nil, damaged(e.Path, err)
	}
	if int64(data.Len()) != e.Size {
		return nil, damaged(e.Path, io.ErrUnexpectedEOF)
	}
	return slices.Clip(data.Bytes()), nil
}

// head returns the first n bytes, or fewer if they cannot be read.
func (e Entry) head(n int64) []byte {
	r, err := e.Open()
	if err != nil {
		return nil
	}
	defer r.Close()
	data, _ := io.ReadAll(io.LimitReader(r, n))
	return data
}

// CleanName turns a stored name into NFC text with forward slashes and no control characters.
func CleanName(raw string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case r == '\\':
			return '/'
		case unicode.IsControl(r):
			return '_'
		}
		return r
	}, decodeName(raw))
}

var (
	absolute = text.Pattern(`^(/|[A-Za-z]:/)`)
	errLink  = errors.New("is a link; hand in the file itself in its place")
)

// A lengthError is about a path past a limit. It lapses if the path is shortened enough.
type lengthError struct{ error }

func (e Entry) isTooLong() bool {
	_, tooLong := errors.AsType[lengthError](e.Err)
	return tooLong
}

// newEntry makes a name safe, and refuses what is not an ordinary file within the submission.
func newEntry(rawName string, mode fs.FileMode, size int64, open func() (io.ReadCloser, error)) Entry {
	name := CleanName(rawName)
	parts := slices.DeleteFunc(strings.Split(name, "/"), func(part string) bool { return part == "" || part == "." })
	e := Entry{Path: strings.Join(parts, "/"), Size: size, Raw: rawName, mode: mode, open: open}
	tooLong := func(part string) bool { return len(part) > maxNameBytes }
	switch {
	case absolute().MatchString(name):
		e.Err = refuse(name, "is an absolute path; zip the files again from inside the project's folder")
	case slices.Contains(parts, ".."), len(parts) == 0:
		e.Err = refuse(name, "is a path that leaves its folder; zip the files again from inside the project's folder")
	case len(parts) > MaxDepth+1:
		e.Err = lengthError{refuse(name, "lies more than %d folders deep; move it nearer the top", MaxDepth)}
	case len(e.Path) > maxPathBytes, slices.ContainsFunc(parts, tooLong):
		const tooLong = "is too long a name (%d bytes at most, and %d with its folders); shorten it"
		e.Err = lengthError{refuse(name, tooLong, maxNameBytes, maxPathBytes)}
	case mode&fs.ModeSymlink != 0:
		e.Err = fmt.Errorf("%s %w", show(name), errLink)
	case !mode.IsRegular():
		e.Err = refuse(name, "is a device, pipe or socket, not a file; remove it")
	case size < 0:
		e.Err = damaged(name, io.ErrUnexpectedEOF)
	}
	return e
}

func openBytes(data []byte) func() (io.ReadCloser, error) {
	return func() (io.ReadCloser, error) { return io.NopCloser(bytes.NewReader(data)), nil }
}

// decodeName trusts the bytes rather than a zip's UTF-8 flag, which many tools leave unset.
func decodeName(raw string) string {
	if !utf8.ValidString(raw) {
		page := charmap.Windows1252
		if looksLikeDOS(raw) {
			page = charmap.CodePage850 // It has the Latin letters of CP437 in the same places, and more.
		}
		raw, _ = page.NewDecoder().String(raw) // It writes U+FFFD rather than fail.
	}
	return norm.NFC.String(raw)
}

// looksLikeDOS relies on DOS keeping its letters below 0xC0, and Latin-1 from there up. The
// exception is 0xE1: DOS's ß, which follows a vowel, and Latin-1's á, which seldom does.
func looksLikeDOS(raw string) bool {
	evidence := 0
	for i, b := range []byte(raw) {
		switch {
		case b < 0x80:
		case b < 0xc0, b == 0xe1 && i > 0 && (raw[i-1] >= 0x80 || strings.IndexByte("aeiou", raw[i-1]) >= 0):
			evidence++
		default:
			evidence--
		}
	}
	return evidence >= 0
}

// An unreadableError is about an archive that does no harm but cannot be unpacked.
type unreadableError struct{ error }

func (e unreadableError) Unwrap() error { return e.error }

func refuse(name, format string, args ...any) error {
	return fmt.Errorf("%s %s", show(name), fmt.Sprintf(format, args...))
}

func unreadable(name, format string, args ...any) error {
	return unreadableError{refuse(name, format, args...)}
}

func damaged(name string, cause error) error {
	return unreadable(name, "is damaged or incomplete (%s); zip the files again and upload the new zip",
		show(cause.Error()))
}

func show(name string) string { return text.Clip(text.Visible(name), 200) }

func mebibytes(n int64) string {
	if n%(1<<20) != 0 {
		return text.Count(int(n), "byte")
	}
	return fmt.Sprintf("%d MiB", n>>20)
}
