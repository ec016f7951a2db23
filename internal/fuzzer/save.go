package fuzzer

import (
	"bytes"
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/umpire/umpire/internal/lists"
)

// Save writes the input to NAME.in in dir and a description to NAME.txt, and
// returns the path of the input. repeat gives the command that runs such a path.
//
// NAME comes from the signature. Save never changes a file: if other contents have
// the name it takes the next, so saving the same finding again adds nothing.
func (f Finding) Save(dir string, repeat func(inputPath string) string) (string, error) {
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return "", err
	}
	sum := sha256.Sum256([]byte(f.What + "\x00" + f.Place + lists.Either(f.path > 0, string(f.Input), "")))
	first := filepath.Join(dir, fmt.Sprintf("%s-%x", f.word(), sum[:3]))
	for n, stem := 2, first; ; n, stem = n+1, fmt.Sprintf("%s-%d", first, n) {
		input := file{stem + ".in", f.Input}
		description := file{
			stem + ".txt", fmt.Appendf(nil, "%s\n%sRepeat: %s\n", f.Title(), f.Evidence(), repeat(input.path)),
		}
		if !input.clashes() && !description.clashes() {
			return input.path, errors.Join(input.create(), description.create())
		}
	}
}

type file struct {
	path     string
	contents []byte
}

// clashes reports whether something else has the file's path.
func (f file) clashes() bool {
	info, err := os.Lstat(f.path)
	if err != nil {
		return false // if the path is unusable, create says why
	}
	if !info.Mode().IsRegular() || info.Size() != int64(len(f.contents)) {
		return true
	}
	old, err := os.ReadFile(f.path)
	return err != nil || !bytes.Equal(old, f.contents)
}

// create leaves an existing file alone.
func (f file) create() error {
	out, err := os.OpenFile(f.path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if errors.Is(err, fs.ErrExist) {
		return nil
	} else if err != nil {
		return err
	}
	_, err = out.Write(f.contents)
	return errors.Join(err, out.Close())
}
