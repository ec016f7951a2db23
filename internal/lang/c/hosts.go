package c

import (
	"context"
	"path"
	"slices"
	"strings"

	"github.com/umpire/umpire/internal/lang"
	"github.com/umpire/umpire/internal/lang/c/caller"
	"github.com/umpire/umpire/internal/lang/snippet/ccode"
	"github.com/umpire/umpire/internal/lists"
	"github.com/umpire/umpire/internal/proc"
	"github.com/umpire/umpire/internal/source"
	"github.com/umpire/umpire/internal/text"
)

// This file finds out which of a submission's files has which function.

// emptyUnit hosts the code for the types that are nobody's own, if no other unit can.
const emptyUnit = "/dev/null"

// survey makes a host of each source file, and of each header that none of those brings in.
func (c *callsJob) survey(ctx context.Context) (err error) {
	if c.units, err = c.allUnits(); err != nil {
		return err
	}
	headers := lists.Where(c.includes.sources, func(s lang.Source) bool { return source.IsHeader(s.Path) })
	// A single file is first tried with its glue, which saves compiling it twice.
	if len(c.units) != 1 || c.hasFlag(c.units[0], strictFlag().MatchString) {
		for _, u := range c.units {
			if err := c.compileAlone(ctx, u); err != nil {
				return err
			}
		}
	}
	for _, header := range headers {
		included := func(by string) bool {
			return by != header.Path && slices.Contains(c.includes.closure(by), header.Path)
		}
		brings := func(u *unit) bool { return u.refusal == "" && included(u.Path) }
		defines := slices.ContainsFunc(ccode.Declared(source.CPP, header.File).Functions, func(f *ccode.Function) bool {
			return f.File != ""
		})
		if defines && !c.isGiven(header) && !slices.ContainsFunc(c.units, brings) &&
			!slices.ContainsFunc(source.Paths(lang.Files(headers)), included) {
			c.units = append(c.units, &unit{Source: header})
		}
	}
	for _, u := range c.units {
		if len(c.units) > 1 && u.object == "" && u.refusal == "" {
			if err := c.compileAlone(ctx, u); err != nil {
				return err
			}
		}
	}
	c.units = append(c.units, &unit{Source: lang.Source{File: source.File{Path: emptyUnit}, Provided: true}})
	c.hosts = make([]*caller.Host, len(c.units))
	for i := range c.units {
		if err := c.read(ctx, i); err != nil {
			return err
		}
	}
	return nil
}

// read sees what a unit declares, with its macros and its headers.
func (c *callsJob) read(ctx context.Context, i int) error {
	u, host, language := c.units[i], &caller.Host{}, source.C
	if c.isPlus(u) {
		language = source.CPP
	}
	file := u.File
	if u.prebuilt {
		file.Data = nil
	} else if u.refusal != "" {
		host.Broken = u.Path + " does not compile:\n" + text.Clip(u.refusal, 2000)
	}
	if !u.prebuilt && u.Path != emptyUnit {
		argv := c.command(u, c.settled(u), "-w", "-E", fileArgument(u.Path))
		result, err := c.bench.Compile(ctx, proc.Spec{Argv: argv, Dir: c.dir})
		if err == nil {
			file.Data = result.Stdout
		} else if lang.Unbuilt(err) == nil {
			return err
		}
	}
	host.Library = ccode.Declared(language, file)
	c.hosts[i] = host
	return nil
}

// defines reports whether a unit has any function that the assignment names.
func (c *callsJob) defines(u *unit) bool {
	return slices.ContainsFunc(c.hosts[slices.Index(c.units, u)].Functions, c.isAskedFor)
}

func (c *callsJob) isAskedFor(f *ccode.Function) bool {
	return f.File != "" && c.request.Needs.Words[f.Name] && f.Name != "main"
}

// workIn counts the functions that the assignment names and that a file itself defines.
func (c *callsJob) workIn(file string) int {
	all := lists.Flat(c.hosts, func(h *caller.Host) []*ccode.Function { return h.Functions })
	own := lists.Where(all, func(f *ccode.Function) bool { return f.File == file && c.isAskedFor(f) })
	return len(lists.Set(lists.Map(own, func(f *ccode.Function) string { return f.Name })))
}

// choose is a caller.Chooser. It does not go by what compiles: an old copy must not stand in for a broken file.
func (c *callsJob) choose(name string, has func(*caller.Host) (string, int)) (*caller.Host, error) {
	files, merits := map[*unit]string{}, map[string]int{}
	for i, h := range c.hosts {
		file, merit := has(h)
		files[c.units[i]], merits[file] = file, max(merits[file], merit)
	}
	candidates := lists.Where(c.includes.sources, func(s lang.Source) bool { _, found := merits[s.Path]; return found })
	if len(candidates) == 0 {
		return nil, nil
	}
	chosen, err := lang.Choose(candidates, "the one with "+name,
		func(s lang.Source) bool { return !c.isGiven(s) }, lang.Central, lang.InPlace,
		func(s lang.Source) bool { return !lang.IsBackup(s.Path) },
		func(s lang.Source) bool { return merits[s.Path] > 0 },
		func(s lang.Source) bool { return !source.IsHeader(s.Path) },
		func(s lang.Source) bool {
			return slices.ContainsFunc(c.request.Needs.Solution, func(f source.File) bool {
				return strings.EqualFold(path.Base(f.Path), path.Base(s.Path))
			})
		},
		func(s lang.Source) bool {
			return !slices.ContainsFunc(candidates, func(other lang.Source) bool {
				return !c.isGiven(other) && !lang.IsBackup(other.Path) && c.workIn(other.Path) > c.workIn(s.Path)
			})
		},
		func(s lang.Source) bool { return !source.CPP.Starts(s.Data) }, lang.Top)
	if err != nil {
		return nil, err
	}
	u := lists.Prefer(lists.Where(c.units, func(u *unit) bool { return files[u] == chosen.Path }),
		func(u *unit) bool { return u.refusal == "" },
		// A file that includes the chosen one, and is needed too, would define everything a second time.
		func(u *unit) bool { return u.Path != chosen.Path && !c.isGiven(u.Source) && c.workIn(u.Path) > 0 },
		func(u *unit) bool { return u.Path == chosen.Path },
		func(u *unit) bool { return lang.Central(u.Source) }, func(u *unit) bool { return !c.hasMain(u) })[0]
	return c.hosts[slices.Index(c.units, u)], nil
}
