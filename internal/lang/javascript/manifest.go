package javascript

import (
	"bytes"
	"cmp"
	"encoding/json"
	"maps"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/umpire/umpire/internal/lang"
	"github.com/umpire/umpire/internal/lang/build"
	"github.com/umpire/umpire/internal/source"
	"github.com/umpire/umpire/internal/text"
)

// The kinds of module, as package.json spells them.
const (
	commonJS = "commonjs"
	esModule = "module"
)

// A manifest is the content of a package.json. Any key may hold anything.
type manifest map[string]any

// manifestOf returns the package.json that rules a file, and its folder. It is nil if none can be read.
func (p *project) manifestOf(file string) (m manifest, dir string) {
	for dir = path.Dir(file); ; dir = path.Dir(dir) {
		name := path.Join(dir, "package.json")
		if at := slices.IndexFunc(p.data, func(f source.File) bool { return f.Path == name }); at >= 0 {
			_ = json.Unmarshal(bytes.TrimPrefix(p.data[at].Data, []byte("\ufeff")), &m)
			return m, dir
		}
		if dir == "." {
			return nil, dir
		}
	}
}

func (m manifest) text(key string) string {
	value, _ := m[key].(string)
	return value
}

func (m manifest) table(key string) manifest {
	value, _ := m[key].(map[string]any)
	return value
}

// started returns the words of "npm start", and offered the files that the package names as its own.
func (m manifest) started() []string { return strings.Fields(m.table("scripts").text("start")) }

func (m manifest) offered() []string {
	names := []string{m.text("main"), m.text("bin")}
	for command := range m.table("bin") {
		names = append(names, m.table("bin").text(command))
	}
	return names
}

func (p *project) namedBy(names func(manifest) []string) lang.Evidence {
	return func(s lang.Source) bool {
		m, dir := p.manifestOf(s.Path)
		return slices.ContainsFunc(names(m), func(name string) bool {
			return name != "" && p.resolve(dir, name) == s.Path
		})
	}
}

var moduleSyntax = text.Pattern(`(?m)^\s*(?:import\b\s*[^\s(]|export\b)`)

// kindOf goes by a file's syntax where nothing declares its kind, as Node.js does since 22.7.
func (p *project) kindOf(m *module) string {
	declared, _ := p.manifestOf(m.Path)
	switch extension := path.Ext(m.Path); {
	case extension == ".cjs":
		return commonJS
	case extension == ".mjs":
		return esModule
	case declared.text("type") == commonJS || declared.text("type") == esModule:
		return declared.text("type")
	case m.parses[commonJS]:
		return commonJS
	case m.parses[esModule] || moduleSyntax().MatchString(source.JavaScript.Code(m.Data)):
		return esModule
	}
	return commonJS
}

// write lays the project out below folder, so that any Node.js gives each file its kind. It
// returns the folder that holds the preload and src.
func (p *project) write(folder string) (dir string, err error) {
	if dir, err = filepath.EvalSymlinks(folder); err != nil {
		return "", err
	}
	dir = filepath.Join(dir, "js")
	files, links := map[string][]byte{preloadName: preload}, map[string]string{}
	for _, f := range p.data {
		files[path.Join("src", f.Path)] = f.Data
	}
	kinds := map[string]string{} // by the folder of a package.json
	for _, m := range append([]*module{p.entry}, p.modules...) {
		m.kind = p.kindOf(m)
		name := path.Join("src", m.Path)
		if declared, home := p.manifestOf(m.Path); path.Ext(name) == ".js" {
			kinds[home] = cmp.Or(kinds[home], m.kind)
			typed := manifest{}
			maps.Copy(typed, declared)
			typed["type"] = kinds[home]
			files[path.Join("src", home, "package.json")], _ = json.Marshal(typed) // it came from JSON
			if m.kind != kinds[home] {
				// Node.js takes the kind from the extension of a link's target.
				links[name] = name + map[string]string{commonJS: ".as.cjs", esModule: ".as.mjs"}[m.kind]
			}
		}
		files[cmp.Or(links[name], name)] = m.Data
	}
	var all []source.File
	for _, name := range slices.Sorted(maps.Keys(files)) {
		all = append(all, source.File{Path: name, Data: files[name]})
	}
	err = build.Install(dir, all...)
	for name, target := range links {
		err = cmp.Or(err, link(dir, name, path.Base(target)))
	}
	return dir, err
}
