package assignment

const (
	// ManifestName is the one file that every assignment has.
	ManifestName = "assignment.toml"
	scriptName   = "checks.star"
	// format is the version of the folder's format that this release reads.
	format = 1
)

// manifest is assignment.toml as written. Its keys are permanent.
type manifest struct {
	Format  int    `toml:"format"`
	Title   string `toml:"title"`
	Builtin string `toml:"builtin"`
	Input   string `toml:"input"`
	Prompts string `toml:"prompts"`
	Invalid string `toml:"invalid"`
	// FinalNewline is true unless it is written.
	FinalNewline *bool             `toml:"final_newline"`
	Main         string            `toml:"main"`
	Fixed        []string          `toml:"fixed"`
	Settings     map[string]string `toml:"settings"`
	Limits       limitsTable       `toml:"limits"`
	Java         javaTable         `toml:"java"`
	// Places is true unless it is written, and leaves the hash of an assignment without it as it was.
	Places *bool `toml:"places" json:",omitempty"`
	buildKeys
	Marks     marksTable       `toml:"marks"`
	Rules     []ruleTable      `toml:"rule"`
	Structure []structureTable `toml:"structure"`
}

type javaTable struct {
	Main    string   `toml:"main"`
	Classes []string `toml:"classes"`
	JavaFX  bool     `toml:"javafx"`

	Replace []replaceTable `toml:"replace"`
}

type limitsTable struct {
	Time   string `toml:"time"`
	Output string `toml:"output"`
	Memory string `toml:"memory"`
}

type ruleTable struct {
	ID     string  `toml:"id"`
	Points float64 `toml:"points"`
	Text   string  `toml:"text"`
	Note   bool    `toml:"note"`
	// Hidden decides no verdict, and so is no part of that hash.
	Hidden bool `toml:"hidden" json:"-"`

	// Where the cases come from.
	Generate string `toml:"generate"`
	Calls    string `toml:"calls"`
	Runs     string `toml:"runs"`
	Samples  any    `toml:"samples"`
	Weight   *int   `toml:"weight"`
	MaxCases *int   `toml:"max_cases"`
	Harness  string `toml:"harness"`
	Compiles bool   `toml:"compiles"`
	// Tests and Witness leave the hash of an assignment without them as it was.
	Tests   any  `toml:"tests" json:",omitempty"`
	Witness bool `toml:"witness" json:",omitempty"`

	// How they are judged.
	Observe    []string `toml:"observe"`
	Compare    string   `toml:"compare"`
	Tolerance  *float64 `toml:"tolerance"`
	View       string   `toml:"view"`
	Judge      string   `toml:"judge"`
	Random     bool     `toml:"random"`
	MemorySafe bool     `toml:"memory_safe"`

	InputValidators  []string `toml:"input_validators"`
	OutputValidators []string `toml:"output_validators"`
}
