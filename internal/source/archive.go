package source

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/bzip2"
	"compress/gzip"
	"encoding/binary"
	"errors"
	"hash/crc32"
	"io"
	"io/fs"
	"math"
	"slices"
	"strings"

	"github.com/umpire/umpire/internal/text"
)

const (
	zipEncrypted   = 1
	zipBzip2       = 12
	zipUnicodePath = 0x7075
)

var (
	archiveName = text.Pattern(`(?i)\.(zip|tgz|tbz2|txz|rar|7z|tar|tar(-[-0-9a-f]+| ?\(\d+\))?\.(gz|bz2|` +
		`xz|zst))$`)
	archiveMagic    = text.Pattern(`^(PK\x03\x04|Rar!\x1a|7z..\x27\x1c|\x1f.\x08)`)
	unsupportedKind = text.Pattern(`^(Rar!\x1a|7z..\x27\x1c|.7zXZ\x00|\x28./.)`)
)

// ListZip lists a zip's files, in its own order and clutter included, without reading their
// data. A bad entry spoils no other: it is listed with its Err. The entries read from r, so it
// must stay open; they may be read concurrently. The name is for messages.
func ListZip(name string, r io.ReaderAt, size int64) ([]Entry, error) {
	entries, err := ListZipFolders(name, r, size)
	return slices.DeleteFunc(entries, func(e Entry) bool { return e.Folder }), err
}

// ListZipFolders is ListZip with the entries that stand for folders.
func ListZipFolders(name string, r io.ReaderAt, size int64) ([]Entry, error) {
	archive, err := zip.NewReader(r, size)
	if err != nil && !errors.Is(err, zip.ErrInsecurePath) {
		return nil, damaged(name, err)
	}
	archive.RegisterDecompressor(zipBzip2, func(r io.Reader) io.ReadCloser { return io.NopCloser(bzip2.NewReader(r)) })
	var entries []Entry
	for _, f := range archive.File {
		if f.Mode().IsDir() || strings.HasSuffix(zipName(f), `\`) {
			entries = append(entries, folderEntry(zipName(f)))
		} else {
			entries = append(entries, zipEntry(f))
		}
	}
	return entries, nil
}

func zipEntry(f *zip.File) Entry {
	name := zipName(f)
	e := newEntry(name, f.Mode(), int64(min(f.UncompressedSize64, math.MaxInt64>>20)), func() (io.ReadCloser, error) {
		r, err := f.Open()
		if err != nil {
			return nil, damaged(name, err)
		}
		return r, nil
	})
	e.crc, e.zipped = f.CRC32, true
	if f.Mode()&fs.ModeSymlink != 0 {
		// A zip stores the target as the link's data.
		content := Entry{open: e.open}
		e.target = func() string { return string(content.head(maxPathBytes)) }
	}
	switch {
	case e.Err != nil && !e.isTooLong():
	case f.Flags&zipEncrypted != 0:
		e.Err = unreadable(e.Path, "is encrypted; zip the files again without a password")
	case f.Method != zip.Store && f.Method != zip.Deflate && f.Method != zipBzip2:
		e.Err = unreadable(e.Path, "is compressed by an unusual method (%d); zip the files again with Deflate, "+
			"the usual one", f.Method)
	case f.CompressedSize64 > 2*uint64(e.Size)+4096:
		// Entries that share one long stream of empty blocks would cost time that no size limit sees.
		e.Err = damaged(e.Path, zip.ErrFormat)
	}
	return e
}

// zipName prefers the UTF-8 name that some tools store beside one in the local code page.
func zipName(f *zip.File) string {
	order := binary.LittleEndian
	for extra := f.Extra; len(extra) >= 4; {
		id, end := order.Uint16(extra), 4+int(order.Uint16(extra[2:]))
		if end > len(extra) {
			break
		}
		if id == zipUnicodePath && end > 9 && order.Uint32(extra[5:]) == crc32.ChecksumIEEE([]byte(f.Name)) {
			return string(extra[9:end])
		}
		extra = extra[end:]
	}
	return f.Name
}

// listArchive goes by the first bytes, since students rename archives to get them accepted.
func (l *loader) listArchive(name string, r io.ReaderAt, size int64) ([]Entry, error) {
	head := make([]byte, 262)
	n, _ := r.ReadAt(head, 0)
	head = head[:n]
	whole := io.NewSectionReader(r, 0, size)
	switch {
	case size == 0:
		return nil, nil
	case bytes.HasPrefix(head, []byte("PK\x03\x04")):
	case n == 262 && string(head[257:]) == "ustar":
		return l.listTar(name, whole)
	case bytes.HasPrefix(head, []byte("BZh")):
		return l.listTar(name, bzip2.NewReader(whole))
	case bytes.HasPrefix(head, []byte("\x1f\x8b")):
		unzipped, err := gzip.NewReader(whole)
		if err != nil {
			return nil, damaged(name, err)
		}
		return l.listTar(name, unzipped)
	case unsupportedKind().Match(head), hasExtension(name, ".rar .7z .xz .txz .zst") &&
		!bytes.HasPrefix(head, []byte("PK")):
		return nil, unreadable(name, "is a RAR, 7z, xz or Zstandard archive, which cannot be read; "+
			"unpack it, or hand in a zip")
	}
	return ListZip(name, r, size)
}

func (l *loader) listTar(name string, r io.Reader) ([]Entry, error) {
	data, err := io.ReadAll(io.LimitReader(r, MaxArchiveMemory-l.archiveBytes+1))
	if err != nil {
		return nil, damaged(name, err)
	}
	if err := l.holdArchive(name, int64(len(data))); err != nil {
		return nil, err
	}
	rest := bytes.NewReader(data)
	archive := tar.NewReader(rest)
	var entries []Entry
	for {
		h, err := archive.Next()
		if errors.Is(err, io.EOF) {
			return entries, nil
		}
		if err != nil && !errors.Is(err, tar.ErrInsecurePath) {
			return nil, damaged(name, err)
		}
		mode := h.FileInfo().Mode()
		switch h.Typeflag {
		case tar.TypeDir, tar.TypeXGlobalHeader:
			continue
		case tar.TypeLink:
			mode |= fs.ModeSymlink
		}
		body := data[len(data)-rest.Len():]
		e := newEntry(h.Name, mode, h.Size, openBytes(body[:max(0, min(h.Size, int64(len(body))))]))
		e.target = func() string { return h.Linkname }
		if h.Typeflag == tar.TypeLink {
			// Its target is given from the top of the archive.
			e.target = func() string { return strings.Repeat("../", strings.Count(e.Path, "/")) + h.Linkname }
		}
		entries = append(entries, e)
	}
}

func (l *loader) holdArchive(name string, size int64) error {
	if size > MaxArchiveMemory-l.archiveBytes {
		return refuse(name, "takes inner archives and tar files past the limit of %s; "+
			"hand in one zip of the source files", mebibytes(MaxArchiveMemory))
	}
	l.archiveBytes += size
	return nil
}
