package assignment

import (
	"errors"
	"fmt"
	"io/fs"
	"path"
	"strings"

	"github.com/umpire/umpire/internal/text"
)

// A Sample is an example that the handout shows.
type Sample struct {
	Name          string
	Input, Output []byte
	// Ended says that Input has a final newline that the file lacks.
	Ended bool
}

// readSamples pairs each samples/NAME.in with its NAME.out.
func readSamples(files fs.FS, verbatim bool) ([]Sample, error) {
	inputs, err := fs.Glob(files, "samples/[^.]*.in")
	if err != nil {
		return nil, err
	}
	var samples []Sample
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
		samples = append(samples, Sample{path.Base(stem), given, []byte(output), !verbatim && len(given) > len(input)})
	}
	return samples, nil
}
