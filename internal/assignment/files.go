package assignment

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/umpire/umpire/internal/form"
	"github.com/umpire/umpire/internal/source"
	"github.com/umpire/umpire/internal/text"
)

// MaxFileSize is the limit on each file of a folder.
const MaxFileSize = 16 << 20

// readText gives the same text however an editor saved the file.
func readText(files fs.FS, name string) (string, error) {
	f, err := files.Open(name)
	if err != nil {
		return "", err
	}
	defer func() { _ = f.Close() }()
	content, err := io.ReadAll(io.LimitReader(f, MaxFileSize+1))
	if err != nil {
		return "", err
	}
	if len(content) > MaxFileSize {
		return "", fmt.Errorf("%s is over the limit of %d MiB; make it smaller", name, MaxFileSize>>20)
	}
	decoded, _ := text.Decode(content)
	return text.NormalizeNewlines(decoded), nil
}

// readFolder reads source code as a submission is read. A missing or empty folder has no files.
func readFolder(files fs.FS, name string) ([]source.File, error) {
	entries, err := fs.ReadDir(files, name)
	entries = slices.DeleteFunc(entries, func(e fs.DirEntry) bool { return strings.HasPrefix(e.Name(), ".") })
	if errors.Is(err, fs.ErrNotExist) || (err == nil && len(entries) == 0) {
		return nil, nil
	}
	folder, err := fs.Sub(files, name)
	if err != nil {
		return nil, err
	}
	tree, err := source.FromFS(folder)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	return tree.Files, nil
}

// A recorder notes what loading reads. The folder may also hold submissions and results,
// so only that, and not the whole folder, says whether the assignment has changed.
type recorder struct {
	fs.FS
	opened map[string]bool
}

func (r *recorder) Open(name string) (fs.File, error) {
	r.opened[name] = true
	return r.FS.Open(name)
}

// parts returns the files among what was opened, and their hash, leaving out one of them.
func (r *recorder) parts(except string) (files []string, hash string) {
	sum := sha256.New()
	for _, name := range names(r.opened) {
		// What is not there, or is a folder, adds nothing.
		if content, err := fs.ReadFile(r.FS, name); err == nil && name != except {
			files = append(files, name)
			_, _ = fmt.Fprintf(sum, "%q %x\n", name, sha256.Sum256(content))
		}
	}
	return files, fmt.Sprintf("%x", sum.Sum(nil))
}

// readSamples pairs each samples/NAME.in with its NAME.out.
func readSamples(files fs.FS, verbatim bool) ([]form.Sample, error) {
	inputs, err := fs.Glob(files, "samples/[^.]*.in")
	if err != nil {
		return nil, err
	}
	var samples []form.Sample
	for _, name := range inputs {
		stem := strings.TrimSuffix(name, ".in")
		input, err := readText(files, name)
		if err != nil {
			return nil, err
		}
		given := []byte(text.EndLine(input))
		if verbatim {
			if given, err = fs.ReadFile(files, name); err != nil {
				return nil, err
			}
		}
		output, err := readText(files, stem+".out")
		if errors.Is(err, fs.ErrNotExist) && strings.HasPrefix(strings.TrimSpace(input), ">>>") {
			continue // readDoctests takes it
		} else if errors.Is(err, fs.ErrNotExist) {
			return nil, fmt.Errorf("%s has no expected output; add %s.out", name, stem)
		} else if err != nil {
			return nil, err
		}
		ended := !verbatim && len(given) > len(input)
		samples = append(samples,
			form.Sample{Name: path.Base(stem), Input: given, Output: []byte(output), Ended: ended})
	}
	return samples, nil
}
