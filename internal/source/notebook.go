package source

import (
	"encoding/json"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/umpire/umpire/internal/text"
)

// CellBreak is the line between two cells in the code of a notebook. Python takes it for a blank one.
const CellBreak = "\f\n"

// IsNotebook reports whether a file's name is that of a Jupyter notebook.
func IsNotebook(name string) bool { return hasExtension(name, ".ipynb") }

// cellText is a text, which a notebook may store as a list of lines.
type cellText string

func (t *cellText) UnmarshalJSON(data []byte) error {
	var lines []string
	if json.Unmarshal(data, &lines) == nil {
		*t = cellText(strings.Join(lines, ""))
		return nil
	}
	return json.Unmarshal(data, (*string)(t))
}

var (
	// magic matches a line that only a notebook understands: %time, !pip, name? or x = !ls.
	magic = text.Pattern(`(?m)^([ \t]*)(?:%[a-zA-Z]+(?:[ \t][^\n]*|\?*)|![\w./][^\n]*|\?*[\w.]+\?+|\w+ *= *[!%]\w.*)$`)
	// pythonCell matches the first line of a cell that has Python in it after all.
	pythonCell = text.Pattern(`^\s*%%(time|timeit|capture|writefile|file|prun)\b.*`)
)

// NotebookCode returns the code cells of a notebook, one after another, without the lines that are no Python.
func NotebookCode(f File) ([]byte, error) {
	var notebook struct {
		Cells []struct {
			Type   string   `json:"cell_type"`
			Source cellText `json:"source"`
		}
	}
	decoded, _ := text.Decode(f.Data)
	if err := json.Unmarshal([]byte(decoded), &notebook); err != nil || notebook.Cells == nil {
		return nil, fmt.Errorf("%s is not a notebook that can be read; save it again with Jupyter, "+
			"or hand in its code as a .py file", show(f.Path))
	}
	var cells []string
	for _, cell := range notebook.Cells {
		code := pythonCell().ReplaceAllString(text.NormalizeNewlines(string(cell.Source)), "")
		if cell.Type == "code" && !strings.HasPrefix(strings.TrimSpace(code), "%%") {
			cells = append(cells, text.EndLine(withoutMagic(code)))
		}
	}
	return []byte(strings.Join(cells, CellBreak)), nil
}

// withoutMagic leaves alone a line within brackets or a string.
func withoutMagic(code string) string {
	for _, at := range slices.Backward(magic().FindAllStringSubmatchIndex(code, 1000)) {
		depth, within := 0, false
		for t := range Python.Lex(code[:at[1]]) {
			if t.Start < at[0] && t.Kind == Sign {
				depth += strings.Count("([{", t.Text) - strings.Count(")]}", t.Text)
			}
			within = within || t.Start < at[0] && t.End() > at[0]
		}
		if depth <= 0 && !within {
			code = code[:at[3]] + "pass" + code[at[1]:]
		}
	}
	return code
}

var pythonDefinition = text.Pattern(`(?m)^(?:def +[\pL\pN_]+ *\(|class +[\pL\pN_]+ *[(:])`)

// LooksLikePython reports whether a file whose name does not say so has definitions in Python.
func LooksLikePython(f File) bool {
	decoded, _ := text.Decode(f.Data)
	return Of(f.Path) == nil && !among(path.Ext(f.Path), ".md .rst .html .json .rb") &&
		!hasExtension(f.Path, attachments) && pythonDefinition().MatchString(decoded)
}
