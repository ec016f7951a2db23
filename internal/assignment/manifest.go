package assignment

const (
	manifestName = "assignment.toml"
	// format is the version of the folder's format that this release reads.
	format = 1
)

// manifest is assignment.toml as written. Its keys are permanent.
type manifest struct {
	Format   int               `toml:"format"`
	Title    string            `toml:"title"`
	Builtin  string            `toml:"builtin"`
	Input    string            `toml:"input"`
	Settings map[string]string `toml:"settings"`
	Limits   limitsTable       `toml:"limits"`
	Rules    []ruleTable       `toml:"rule"`
}

type limitsTable struct {
	Time   string `toml:"time"`
	Output string `toml:"output"`
	Memory string `toml:"memory"`
}

type ruleTable struct {
	ID       string  `toml:"id"`
	Points   float64 `toml:"points"`
	Text     string  `toml:"text"`
	Generate string  `toml:"generate"`
	Judge    string  `toml:"judge"`
	Weight   *int    `toml:"weight"`
	Samples  bool    `toml:"samples"`
	Note     bool    `toml:"note"`
}
