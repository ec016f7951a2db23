package assignment

import (
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2"
	"github.com/pelletier/go-toml/v2/unstable"

	"github.com/umpire/umpire/internal/text"
)

// A document is a TOML file that knows where its keys are, so that every complaint can name a line.
type document struct {
	path string
	// lines maps paths such as "rule.2.points" to line numbers.
	lines map[string]int
}

// decode fills into, a pointer to a struct, and refuses keys that it lacks.
func decode(path, content string, into any) (*document, error) {
	d := &document{path: path, lines: keyLines([]byte(content))}
	err := toml.NewDecoder(strings.NewReader(content)).DisallowUnknownFields().Decode(into)
	if unknown, ok := errors.AsType[*toml.StrictMissingError](err); ok {
		first := unknown.Errors[0]
		line, _ := first.Position()
		return d, fmt.Errorf("%s:%d: %s", path, line, explainUnknown(reflect.TypeOf(into), first.Key()))
	}
	if bad, ok := errors.AsType[*toml.DecodeError](err); ok {
		line, _ := bad.Position()
		return d, fmt.Errorf("%s:%d: %s", path, line, explainInvalid(reflect.TypeOf(into), bad, content))
	}
	if err != nil {
		return d, fmt.Errorf("%s: %w", path, err)
	}
	return d, nil
}

// errorf complains at the line of key, or else of the nearest table that holds it.
func (d *document) errorf(key, format string, args ...any) error {
	for key != "" && d.lines[key] == 0 {
		key = key[:max(strings.LastIndexByte(key, '.'), 0)]
	}
	return fmt.Errorf("%s:%d: %w", d.path, max(d.lines[key], 1), fmt.Errorf(format, args...))
}

func keyLines(content []byte) map[string]int {
	lines, seen, table := map[string]int{}, map[string]int{}, ""
	var p unstable.Parser
	for p.Reset(content); p.NextExpression(); {
		e := p.Expression()
		var parts []string
		var line int
		for key := e.Key(); key.Next(); {
			parts, line = append(parts, string(key.Node().Data)), p.Shape(key.Node().Raw).Start.Line
		}
		key := strings.Join(parts, ".")
		switch e.Kind {
		case unstable.ArrayTable:
			table = fmt.Sprintf("%s.%d", key, seen[key])
			seen[key]++
			lines[table] = line
		case unstable.Table:
			table, lines[key] = key, line
		default:
			lines[strings.TrimPrefix(table+"."+key, ".")] = line
		}
	}
	return lines
}

// fields returns the keys of the table that t stands for, with their types.
func fields(t reflect.Type) (keys []string, types []reflect.Type) {
	for t.Kind() == reflect.Pointer || t.Kind() == reflect.Slice {
		t = t.Elem()
	}
	if t.Kind() != reflect.Struct {
		return nil, nil
	}
	for _, f := range reflect.VisibleFields(t) {
		if !f.Anonymous {
			keys, types = append(keys, f.Tag.Get("toml")), append(types, f.Type)
		}
	}
	return keys, types
}

// descend follows key from t as far as it is known, and returns the rest.
func descend(t reflect.Type, key []string) (reflect.Type, []string) {
	for ; len(key) > 0; key = key[1:] {
		if t.Kind() == reflect.Map {
			t = t.Elem()
			continue
		}
		keys, types := fields(t)
		i := slices.Index(keys, key[0])
		if i < 0 {
			break
		}
		t = types[i]
	}
	return t, key
}

func explainUnknown(root reflect.Type, key []string) string {
	table, rest := descend(root, key)
	if len(rest) == 0 {
		return fmt.Sprintf("%q does not belong here", strings.Join(key, "."))
	}
	known, _ := fields(table)
	if top, _ := fields(root); table != root && slices.Contains(top, rest[0]) {
		return fmt.Sprintf("unknown key %q in this table; move it above the first [table]", rest[0])
	}
	if rules, _ := descend(root, []string{"rule"}); table == root && rules != root {
		if ofRule, _ := fields(rules); slices.Contains(ofRule, rest[0]) {
			return fmt.Sprintf("unknown key %q here; move it into a [[rule]] table", rest[0])
		}
	}
	return fmt.Sprintf("unknown key %q; %s", rest[0], text.OneOf(rest[0], known))
}

func explainInvalid(root reflect.Type, bad *toml.DecodeError, content string) string {
	message := strings.TrimPrefix(bad.Error(), "toml: ")
	if t, rest := descend(root, bad.Key()); len(bad.Key()) > 0 && len(rest) == 0 &&
		strings.HasPrefix(message, "cannot") {
		return fmt.Sprintf("%s must be %s", bad.Key()[len(bad.Key())-1], describeType(t))
	}
	line, _ := bad.Position()
	if lines := strings.Split(content, "\n"); line <= len(lines) {
		switch {
		case strings.ContainsAny(lines[line-1], "“”‘’"):
			return message + `; use straight quotes (") round text`
		case strings.Contains(lines[line-1], "\u00a0"):
			return "this line has a no-break space, as copying from a web page leaves; retype its spaces"
		}
	}
	return message + `; write key = "text", key = 1.5 or key = true`
}

func describeType(t reflect.Type) string {
	switch t.Kind() {
	case reflect.Pointer:
		return describeType(t.Elem())
	case reflect.String:
		return "text in double quotes"
	case reflect.Bool:
		return "true or false"
	case reflect.Int:
		return "a whole number, without quotes"
	case reflect.Float64:
		return "a number, without quotes"
	case reflect.Slice:
		if t.Elem().Kind() == reflect.Struct {
			return "a table headed in [[double brackets]]"
		}
		return "a list in [brackets], each item " + describeType(t.Elem())
	default:
		return "a table headed in [single brackets]"
	}
}
