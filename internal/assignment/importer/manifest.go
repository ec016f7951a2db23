package importer

import (
	"slices"

	"github.com/pelletier/go-toml/v2"

	"github.com/umpire/umpire/internal/assignment"
	"github.com/umpire/umpire/internal/source"
)

// manifest has the keys of assignment.toml that an import writes.
type manifest struct {
	Format int    `toml:"format"`
	Title  string `toml:"title,omitempty"`
	Input  string `toml:"input,omitempty"`
	Main   string `toml:"main,omitempty"`
	Limits struct {
		Time   string `toml:"time,omitempty"`
		Memory string `toml:"memory,omitempty"`
		Output string `toml:"output,omitempty"`
	} `toml:"limits"`
	C    compiler `toml:"c,omitempty"`
	CPP  compiler `toml:"cpp,omitempty"`
	Java struct {
		Main string `toml:"main"`
	} `toml:"java,omitempty"`
	Commands struct {
		Build string `toml:"build,omitempty"`
		Run   string `toml:"run"`
	} `toml:"commands,omitempty"`
	Rules []rule `toml:"rule"`
}

type compiler struct {
	Flags []string `toml:"flags"`
}

type rule struct {
	ID       string  `toml:"id"`
	Points   float64 `toml:"points"`
	Text     string  `toml:"text"`
	Compiles bool    `toml:"compiles,omitempty"`
	Samples  string  `toml:"samples,omitempty"`
	// Observe is written if it is empty, but not if it is nil.
	Observe          *[]string `toml:"observe,omitempty"`
	Compare          string    `toml:"compare,omitempty"`
	Judge            string    `toml:"judge,omitempty"`
	InputValidators  []string  `toml:"input_validators,omitempty"`
	OutputValidators []string  `toml:"output_validators,omitempty"`
}

func (m manifest) runsSomething() bool {
	return slices.ContainsFunc(m.Rules, func(r rule) bool { return !r.Compiles })
}

func (m manifest) file() source.File {
	m.Format = 1
	data, _ := toml.Marshal(m) // it has no type that could fail
	return source.File{Path: assignment.ManifestName, Data: data}
}
