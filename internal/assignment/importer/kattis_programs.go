package importer

import (
	"errors"
	"path"
	"slices"
	"strings"

	"github.com/umpire/umpire/internal/assignment"
	"github.com/umpire/umpire/internal/assignment/validator"
	"github.com/umpire/umpire/internal/lists"
	"github.com/umpire/umpire/internal/source"
)

// A packaged validator has a name in the package, and another in the assignment.
type packaged struct{ place, name string }

var errLanguage = errors.New("umpire cannot build a program in this language")

// programsIn lists a folder of programs, each of which is a file or a folder.
func (k *kattis) programsIn(folders ...string) []string {
	return lists.Without(lists.Flat(folders, k.list), source.IsHeader)
}

// program reads a file or a folder, and the headers that lie beside it.
func (k *kattis) program(place string) (*source.Tree, error) {
	files, err := k.readAll(place)
	if err != nil {
		return nil, err
	}
	for i, f := range files {
		if files[i].Path = strings.TrimPrefix(f.Path, place+"/"); f.Path == place {
			files[i].Path = path.Base(place)
		}
	}
	names := source.Paths(files)
	if !slices.ContainsFunc(names, source.IsSource) {
		return nil, errLanguage
	}
	for _, header := range lists.Where(k.list(path.Dir(place)), source.IsHeader) {
		if slices.ContainsFunc(names, source.CPP.Claims) || slices.ContainsFunc(names, source.C.Claims) {
			data, err := k.read(header)
			if err != nil {
				return nil, err
			} else if !slices.Contains(names, path.Base(header)) {
				files = append(files, source.File{Path: path.Base(header), Data: data})
			}
		}
	}
	for _, script := range []string{"build", "run"} {
		if slices.Contains(names, script) {
			k.omit(path.Join(place, script), "umpire builds and starts the program beside it in its own way.")
		}
	}
	return source.FromFiles(files)
}

func (k *kattis) addValidator(place string) (packaged, error) {
	tree, err := k.program(place)
	if err != nil {
		return packaged{}, err
	}
	v := packaged{place, k.name(assignment.ValidatorsFolder, source.Stem(place))}
	k.add(path.Join(assignment.ValidatorsFolder, v.name), tree.Files...)
	return v, nil
}

func (k *kattis) readValidators() error {
	k.name(assignment.ValidatorsFolder, validator.DefaultName) // no program may have this name
	for _, place := range k.programsIn("input_validators", "input_format_validators") {
		if v, err := k.addValidator(place); err != nil {
			k.omit(place, sentence(err)+" No verdict on the package's own cases depends on an input validator.")
		} else {
			k.inputs = append(k.inputs, v)
		}
	}
	places := k.programsIn("output_validators")
	validation := words(k.Validation)
	switch custom := slices.Contains(validation, "custom"); {
	case k.exists("output_validator") && !slices.Contains(validation, "default"):
		places = []string{"output_validator"}
	case custom && len(places) == 0:
		return k.errorf(problemFile, k.Validation.Line, "the validation is custom, and output_validators/ has no "+
			"program; put it there, or write `validation: default`")
	case !custom && (len(validation) > 0 || k.isLegacy()):
		for _, place := range places {
			k.omit(place, "The package does not use it, since problem.yaml does not say `validation: custom`.")
		}
		return nil
	}
	for _, place := range places {
		v, err := k.addValidator(place)
		if err != nil {
			return k.errorf(place, 0, "%w, and no output can be judged without it; write it in C++ or Python", err)
		}
		k.outputs = append(k.outputs, v)
	}
	return nil
}

func (k *kattis) isLegacy() bool { return k.Version == "" || strings.HasPrefix(k.Version, "legacy") }

func (k *kattis) readSubmissions() error {
	wrong := []string{"wrong_answer", "time_limit_exceeded", "run_time_error", "rejected", "brute_force"}
	for _, folder := range lists.Where(k.list("submissions"), k.isFolder) {
		verdict := path.Base(folder)
		if verdict != "accepted" && !slices.Contains(wrong, verdict) {
			k.omit(folder, "The audit takes only programs that are known to be right or to be wrong.")
			continue
		}
		for _, place := range k.programsIn(folder) {
			switch tree, err := k.program(place); {
			case err != nil:
				k.omit(place, sentence(err))
			case verdict == "accepted":
				k.solutions = append(k.solutions, solution{place, tree})
			default:
				name := k.name(assignment.WrongFolder, verdict+" "+path.Base(place))
				k.add(path.Join(assignment.WrongFolder, name), tree.Files...)
			}
		}
	}
	return nil
}
