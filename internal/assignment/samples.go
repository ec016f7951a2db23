package assignment

import (
	"errors"
	"fmt"
	"io/fs"
	"path"
	"strings"

	"github.com/umpire/umpire/internal/form"
	"github.com/umpire/umpire/internal/text"
)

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
		if errors.Is(err, fs.ErrNotExist) {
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
