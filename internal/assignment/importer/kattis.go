package importer

import (
	"cmp"
	"fmt"
	"maps"
	"path"
	"slices"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/umpire/umpire/internal/text"
)

// This file reads what a Kattis package says of itself, in the legacy format and in the newer ones.

const problemFile = "problem.yaml"

type problem struct {
	Version    string    `yaml:"problem_format_version"`
	Name       yaml.Node `yaml:"name"`
	Type       yaml.Node `yaml:"type"`
	Validation yaml.Node `yaml:"validation"`
	Flags      yaml.Node `yaml:"validator_flags"`
	Limits     struct {
		Time        float64 `yaml:"time_limit"`
		Multiplier  float64 `yaml:"time_multiplier"`
		Multipliers struct {
			Accepted float64 `yaml:"ac_to_time_limit"`
		} `yaml:"time_multipliers"`
		Resolution float64        `yaml:"time_resolution"`
		Memory     float64        `yaml:"memory"`
		Output     float64        `yaml:"output"`
		Other      map[string]any `yaml:",inline"`
	} `yaml:"limits"`
	Other map[string]any `yaml:",inline"`
}

type kattis struct {
	*Import
	problem
	// inputs and outputs are the validators that are programs.
	inputs, outputs []packaged
}

func (m *Import) readKattis() error {
	k := &kattis{Import: m}
	if err := k.readYAML(problemFile, &k.problem); err != nil {
		return err
	}
	// A contest gives the input as a file, and optimises.
	m.manifest.Input = "piped"
	m.manifest.C.Flags, m.manifest.CPP.Flags = []string{"-O2"}, []string{"-O2"}
	m.manifest.Title = title(k.Name)
	for _, step := range []func() error{k.readType, k.readLimits, k.readValidators, k.readData, k.readSubmissions} {
		if err := step(); err != nil {
			return err
		}
	}
	k.omitKeys(problemFile, "", k.Other)
	k.omitKeys(problemFile, "limits.", k.Limits.Other)
	m.omitRest(".", func(name string) string {
		if name == "include" {
			return "These files were added to each submission. Copy them to provided/, and list them under fixed."
		}
		return "umpire has no use for it in grading."
	})
	return nil
}

var (
	yamlLine = text.Pattern(`(?s)^yaml: (?:unmarshal errors:\s*)?(?:line (\d+): )?([^\n]*).*`)
	yamlType = text.Pattern("cannot unmarshal !!\\w+ ?(`.*`)? into .*")
)

func (k *kattis) readYAML(name string, into any) error {
	content, err := k.text(name)
	if err != nil {
		return err
	}
	if err = yaml.Unmarshal([]byte(content), into); err == nil {
		return nil
	}
	line, _ := strconv.Atoi(yamlLine().ReplaceAllString(err.Error(), "$1"))
	why := yamlLine().ReplaceAllString(err.Error(), "$2")
	why = yamlType().ReplaceAllString(why, "the value $1 is of the wrong kind")
	return k.errorf(name, max(line, 1), "%s; write `key: value`, indent with spaces, and give a number no unit "+
		"and no quotes", text.Squeeze(why))
}

func (o *original) omitKeys(place, prefix string, unused map[string]any) {
	for _, key := range slices.Sorted(maps.Keys(unused)) {
		o.omit(prefix+key+" in "+place, "An assignment has no such setting.")
	}
}

// words takes a text and a list of texts alike.
func words(n yaml.Node) (all []string) {
	if n.Alias != nil {
		n = *n.Alias
	}
	for _, item := range append([]*yaml.Node{&n}, n.Content...) {
		if item.Kind == yaml.ScalarNode && item.ShortTag() != "!!null" {
			all = append(all, strings.Fields(item.Value)...)
		}
	}
	return all
}

// title prefers English where a name is given in several languages.
func title(name yaml.Node) string {
	var byLanguage map[string]string
	if name.Kind != yaml.MappingNode || len(name.Content) == 0 || name.Decode(&byLanguage) != nil {
		return text.Squeeze(name.Value)
	}
	return text.Squeeze(cmp.Or(byLanguage["en"], name.Content[1].Value))
}

func (k *kattis) readType() error {
	known := []string{"pass-fail", "default", "custom", "scoring", "score"}
	for _, key := range []yaml.Node{k.Type, k.Validation} {
		for _, word := range words(key) {
			switch {
			case word == "interactive" || word == "multi-pass" || word == "submit-answer":
				return k.errorf(problemFile, key.Line, "umpire gives a program one input and then judges its output, "+
					"so it cannot grade a problem that is %s; keep this one on its own judge", word)
			case !slices.Contains(known, word):
				return k.errorf(problemFile, key.Line, "%q is not understood; %s", word, text.OneOf(word, known))
			case strings.HasPrefix(word, "scor"):
				k.omit("the scores", "Each group passes or fails as a whole, and is worth one point. "+
					"Set the points of the rules in assignment.toml.")
			}
		}
	}
	return nil
}

var iniTime = text.Pattern(`(?m)^\s*timelimit\s*=\s*['"]?([^\s'"]*)`)

// statedTime also looks where the tools for the legacy format keep the limit.
func (k *kattis) statedTime() (float64, error) {
	if k.Limits.Time > 0 {
		return k.Limits.Time, nil
	}
	for _, name := range []string{".timelimit", "domjudge-problem.ini"} {
		content, err := k.text(name)
		if err != nil {
			return 0, err
		}
		if content != "" && path.Ext(name) == ".ini" {
			k.omit(name, "Only its timelimit is read.")
		}
		stated, line := strings.TrimSpace(content), 1
		if at := iniTime().FindStringSubmatchIndex(content); at != nil {
			stated, line = content[at[2]:at[3]], 1+strings.Count(content[:at[2]], "\n")
		} else if stated == "" || path.Ext(name) == ".ini" {
			continue
		}
		limit, err := strconv.ParseFloat(stated, 64)
		if err != nil || !plausible(limit) || limit == 0 {
			return 0, k.errorf(name, line, "%.40q is no time limit; write a number of seconds, like 2.5", stated)
		}
		return limit, nil
	}
	return 0, nil
}

// plausible reports whether a number can be a limit or a factor. It is 0 if it was not written.
func plausible(n float64) bool { return n == 0 || n >= 0.001 && n <= 1<<20 }

// The format leaves these to the judge, and calls them typical. They are in MiB.
const usualMemory, usualOutput = 2048, 8

func (k *kattis) readLimits() error {
	stated, limits := k.Limits, &k.manifest.Limits
	for _, n := range []float64{
		stated.Time, stated.Multiplier, stated.Multipliers.Accepted, stated.Resolution, stated.Memory, stated.Output,
	} {
		if !plausible(n) {
			return k.errorf(problemFile, 0, "%v cannot be a limit; give seconds and MiB under limits, above 0", n)
		}
	}
	const leastMemory, mostOutput = 64, 1024
	memory := cmp.Or(stated.Memory, usualMemory)
	if memory < leastMemory {
		k.omit("limits.memory in "+problemFile, fmt.Sprintf("It is raised to %d MiB, the least there is.", leastMemory))
	}
	limits.Memory = fmt.Sprintf("%.0fMiB", max(memory, leastMemory))
	limits.Output = fmt.Sprintf("%gMiB", min(cmp.Or(stated.Output, usualOutput), mostOutput))
	limit, err := k.statedTime()
	if limits.Time = seconds(limit); limit == 0 {
		factor := cmp.Or(stated.Multipliers.Accepted, 2)
		if k.isLegacy() {
			factor = 5
		}
		limits.Time, k.timing = measuringTime, &timing{cmp.Or(stated.Multiplier, factor), cmp.Or(stated.Resolution, 1)}
	}
	return err
}
