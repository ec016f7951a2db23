package importer

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/umpire/umpire/internal/assignment/validator"
	"github.com/umpire/umpire/internal/lists"
	"github.com/umpire/umpire/internal/source"
	"github.com/umpire/umpire/internal/text"
)

// settings are those of a group or of one case. What a file does not say is inherited.
type settings struct {
	InputFlags  yaml.Node      `yaml:"input_validator_flags"`
	InputArgs   yaml.Node      `yaml:"input_validator_args"`
	OutputFlags yaml.Node      `yaml:"output_validator_flags"`
	OutputArgs  yaml.Node      `yaml:"output_validator_args"`
	Args        yaml.Node      `yaml:"args"`
	Other       map[string]any `yaml:",inline"`
}

func (k *kattis) readData() error {
	if err := k.checkFlags(problemFile, k.Flags.Line, settings{}); err != nil {
		return err
	}
	s, err := k.readSettings(settings{}, groupFiles("data")...)
	if err != nil {
		return err
	}
	return cmp.Or(k.readGroup("data/sample", s), k.readGroup("data/secret", s))
}

func groupFiles(folder string) []string {
	return []string{folder + "/testdata.yaml", folder + "/test_group.yaml"}
}

func (k *kattis) readSettings(s settings, files ...string) (settings, error) {
	for _, name := range lists.Where(files, k.exists) {
		s.Other = nil
		if err := k.readYAML(name, &s); err != nil {
			return s, err
		}
		k.omitKeys(name, "", s.Other)
		if err := k.checkFlags(name, max(s.OutputFlags.Line, s.OutputArgs.Line), s); err != nil {
			return s, err
		}
	}
	return s, nil
}

func (k *kattis) outputFlags(s settings) []string {
	return slices.Concat(words(k.Flags), words(s.OutputFlags), words(s.OutputArgs))
}

func (k *kattis) checkFlags(name string, line int, s settings) error {
	if _, err := validator.Default(k.outputFlags(s)); err != nil && len(k.outputs) == 0 {
		return k.errorf(name, line, "%w", err)
	}
	return nil
}

// flagsFor picks one validator's flags, which may be given for all, by its name, or as a name with flags.
func flagsFor(v packaged, n yaml.Node) []string {
	var byName map[string]yaml.Node
	if n.Kind != yaml.MappingNode || n.Decode(&byName) != nil {
		return words(n)
	}
	for _, name := range []string{path.Base(v.place), source.Stem(v.place)} {
		if byName["name"].Value == name {
			return words(byName["flags"])
		} else if flags, ok := byName[name]; ok {
			return words(flags)
		}
	}
	return nil
}

// ruleFor returns a rule that has only its validators.
func (k *kattis) ruleFor(s settings) (r rule) {
	command := func(name string, flags []string) string { return strings.Join(append([]string{name}, flags...), " ") }
	for _, v := range k.inputs {
		flags := slices.Concat(flagsFor(v, s.InputFlags), flagsFor(v, s.InputArgs))
		r.InputValidators = append(r.InputValidators, command(v.name, flags))
	}
	for _, v := range k.outputs {
		r.OutputValidators = append(r.OutputValidators, command(v.name, k.outputFlags(s)))
	}
	if len(k.outputs) == 0 {
		r.OutputValidators = []string{command(validator.DefaultName, k.outputFlags(s))}
	}
	return r
}

// readGroup makes a rule of a folder's cases, and more of its folders.
func (k *kattis) readGroup(folder string, s settings) error {
	s, err := k.readSettings(s, groupFiles(folder)...)
	if err != nil {
		return err
	}
	groups, files := lists.Split(k.list(folder), k.isFolder)
	first := len(k.manifest.Rules)
	for _, name := range files {
		stem, isInput := strings.CutSuffix(name, ".in")
		if !isInput {
			continue
		}
		own, err := k.readSettings(s, stem+".yaml")
		if err != nil {
			return err
		}
		input, answer, err := k.readCase(stem, own)
		if isUnfit(err) {
			k.see(stem + ".ans")
			k.omit(name, sentence(err))
			continue
		} else if err != nil {
			return err
		}
		id := k.ruleOf(folder, first, k.ruleFor(own))
		if err := k.addSample(id+"."+k.name("samples/"+id, path.Base(stem)), input, answer); err != nil {
			return k.errorf(name, 0, "%w", err)
		}
	}
	for _, group := range groups {
		if path.Ext(group) != ".files" {
			err = cmp.Or(err, k.readGroup(group, s))
		}
	}
	return err
}

// ruleOf returns the id of a group's rule. A case whose validators get other flags needs a rule of its own.
func (k *kattis) ruleOf(folder string, first int, r rule) string {
	for _, other := range k.manifest.Rules[first:] {
		if slices.Equal(other.InputValidators, r.InputValidators) &&
			slices.Equal(other.OutputValidators, r.OutputValidators) {
			return other.ID
		}
	}
	group := strings.TrimPrefix(folder, "data/")
	r.ID, r.Points = k.name("rule", group), 1
	r.Text, r.Samples = fmt.Sprintf("The answer is right for each case of the group %s.", group), r.ID+".*"
	k.manifest.Rules = append(k.manifest.Rules, r)
	return r.ID
}

// mostValidated leaves room below the limit on a case of package shell, for an output that is longer than the answer.
const mostValidated = 15 << 20

func (k *kattis) readCase(stem string, s settings) (input, answer []byte, err error) {
	switch {
	case len(words(s.Args)) > 0 || k.exists(stem+".files"):
		return nil, nil, unfit("The case has arguments or files. Write it as a sample of a rule with runs.")
	case !k.exists(stem + ".ans"):
		return nil, nil, k.errorf(stem+".in", 0, "the case has no answer; add %s.ans", path.Base(stem))
	}
	if input, err = k.readPlain(stem + ".in"); err != nil {
		return nil, nil, err
	}
	answer, err = k.readPlain(stem + ".ans")
	if len(k.outputs) > 0 && len(input)+2*len(answer) > mostValidated {
		err = unfit(fmt.Sprintf("The input, the answer and an output are together over %d MiB, which is more than a "+
			"validator can be given. Make the case smaller.", mostValidated>>20))
	}
	return input, answer, err
}

// readPlain undoes the line ends and marks of Windows, which the format does not allow.
func (k *kattis) readPlain(name string) ([]byte, error) {
	data, err := k.read(name)
	decoded, encoding := text.Decode(data)
	plain := strings.ReplaceAll(decoded, "\r\n", "\n")
	switch {
	case err != nil:
		return nil, err
	case text.IsGuess(encoding) || strings.Contains(plain, "\r"):
		return nil, unfit("The input or its answer is not text in UTF-8 with usual line ends. Save both so.")
	case plain != string(data):
		k.omit("CRLF and byte order marks", "The format does not allow them, so the cases now have LF and no mark.")
	}
	return []byte(plain), nil
}
