package python

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/umpire/umpire/internal/lang"
	"github.com/umpire/umpire/internal/lists"
)

// adopt gives a file of the submission the name under which a provided file imports it.
func (all modules) adopt(r lang.Request) (repairs []string, err error) {
	for _, driver := range all.sorted() {
		if !driver.Provided || !driver.Acts {
			continue
		}
		for _, i := range driver.Imports {
			_, known := libraries[i.Module]
			if i.Level > 0 || i.Installed || i.Guarded || known || strings.Contains(i.Module, ".") {
				continue
			}
			name, stub := i.Module+".py", (*module)(nil)
			if to := all.follow(driver, driver, i).to; len(to) > 0 {
				stub = to[0]
				if !stub.Provided || slices.Contains(r.Fixed, stub.Path) {
					continue
				}
			}
			candidates := all.heirs(stub, driver.Path == r.Main)
			if len(candidates) == 0 {
				continue
			}
			chosen, err := lang.Choose(candidates, "the "+name+" that "+driver.Path+" imports",
				func(s lang.Source) bool { return strings.EqualFold(path.Base(s.Path), name) },
				lang.Central,
				func(s lang.Source) bool { return slices.Contains(all[s.Path].Functions, i.Name) },
				func(s lang.Source) bool { return len(all[s.Path].Functions) > 0 },
				lang.Top)
			if err != nil {
				return nil, err
			}
			m := all[chosen.Path]
			if len(m.Functions) > 0 && !m.Guard && all.readsInput(m) {
				return nil, fmt.Errorf("%w: the assignment's %s imports %s, but the student's functions are in %s, "+
					"which reads the input itself when it is imported; put the functions alone in %[3]s",
					lang.ErrUnclear, driver.Path, name, m.Path)
			}
			if stub != nil {
				delete(all, stub.Path)
			}
			delete(all, m.Path)
			m.Path = path.Join(path.Dir(m.Path), name)
			all[m.Path] = m
			repairs = append(repairs,
				fmt.Sprintf("Took %s for the %s that %s imports.", chosen.Path, name, driver.Path))
		}
	}
	return repairs, nil
}

// heirs returns the submission's files that could be a module that is missing, or of which
// there is only a provided stub. Unless the driver is sure to be started, a whole program is none.
func (all modules) heirs(stub *module, started bool) (heirs []lang.Source) {
	for _, m := range all.sorted() {
		imported := slices.ContainsFunc(all.sorted(), func(other *module) bool {
			return other != m && (other.Provided || len(other.Functions) > 0 && lang.Central(other.Source)) &&
				slices.Contains(all.closure(other, false), m)
		})
		isLibrary := len(m.Functions) > 0 && !all.readsInput(m)
		if !m.Provided && !imported && (started || isLibrary) && (stub == nil || all.replaces(m, stub)) {
			heirs = append(heirs, m.Source)
		}
	}
	return heirs
}

// replaces reports whether m has at least half of a stub's functions, and does not use the stub.
func (all modules) replaces(m, stub *module) bool {
	shared := lists.Where(stub.Functions, func(name string) bool { return slices.Contains(m.Functions, name) })
	return len(shared) > 0 && 2*len(shared) >= len(stub.Functions) && !slices.Contains(all.closure(m, false), stub)
}
