package build

import (
	"bytes"
	"context"
	"errors"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/dustin/go-humanize"

	"github.com/umpire/umpire/conformance"
	"github.com/umpire/umpire/internal/lang"
	"github.com/umpire/umpire/internal/lang/shell"
	"github.com/umpire/umpire/internal/lists"
	"github.com/umpire/umpire/internal/proc"
	"github.com/umpire/umpire/internal/sandbox"
	"github.com/umpire/umpire/internal/source"
	"github.com/umpire/umpire/internal/text"
)

// TempFolder keeps temporary files apart from those that are judged, as /tmp does at home.
const TempFolder = ".tmp"

func isTemporary(name string) bool { return strings.HasPrefix(name+"/", TempFolder+"/") }

// A Folder is the working folder of a program, in which cases of package shell are performed.
type Folder struct {
	// Dir is where it lies in scratch.
	Dir string
	// Files are what was Put in scratch, and Provided are the assignment's files.
	Files    map[string][]byte
	Provided []source.File
	// Needed, if set, reports whether a file that is no source code is part of the program all the same.
	// So may be a link or a folder that is made before each run.
	Needed func(name string) bool
	Limits proc.Limits
}

// Runners returns the ways to run cases through an entry that is Hosted. Fast may be nil.
func (f Folder) Runners(e lang.Entry, fresh, fast Host) lang.Runners {
	fast = fast.Or(fresh)
	if e.Kind == lang.Main {
		return lang.Runners{Fresh: fresh.Fed(e), Fast: fast.Fed(e)}
	}
	startingWith := func(first []sandbox.Change) lang.Runners {
		p := performer{Folder: f, first: first, prompted: e.Prompted}
		return lang.Runners{Fresh: p.on(fresh), Fast: p.on(fast)}
	}
	tidying := f.tidying()
	runners := startingWith(tidying)
	if len(tidying) > 0 {
		runners.Untidied = new(startingWith(nil))
	}
	return runners
}

// tidying leaves no data in the folder but the assignment's. What students hand in beside their
// code is mostly left over from their own trials.
func (f Folder) tidying() (changes []sandbox.Change) {
	provided := map[string][]byte{}
	for _, file := range f.Provided {
		provided[path.Join(f.Dir, file.Path)] = file.Data
	}
	for _, name := range slices.Sorted(maps.Keys(f.Files)) {
		data, given := provided[name]
		stays := source.Of(name) != nil || isTemporary(name) || f.Needed != nil && f.Needed(name)
		if !stays && (!given || !bytes.Equal(data, f.Files[name])) {
			changes = append(changes, sandbox.Change{Name: name, Data: data, Removed: !given})
		}
	}
	return changes
}

// A performer is the subject that takes shell lines and gives their transcript.
type performer struct {
	Folder
	host     Host
	first    []sandbox.Change
	prompted bool
}

func (p performer) on(h Host) conformance.Subject {
	if h == nil {
		return nil
	}
	p.host = h
	return p
}

func (p performer) Run(ctx context.Context, input []byte) (got conformance.Outcome, err error) {
	c, err := shell.Parse(input)
	if err != nil {
		return got, err
	}
	err = p.host(ctx, func(place Place) (err error) {
		var t shell.Transcript
		got, err = p.perform(ctx, place, c, &t)
		got.Stdout, got.Exit = t.Bytes(c), 0
		if got.Abort == "" {
			got.Stderr = lists.Flat(t.Runs, func(r shell.Run) []byte { return r.Stderr })
		}
		return err
	})
	return got, err
}

// slip matches the exceptions that nobody throws in order to report an error. Any other ends
// a run with a message and a status, which may be just what the case calls for.
var slip = text.Pattern(`(?i)^\S*(Index\w*|NullPointer|ClassCast|Arithmetic|StackOverflow|Memory|NoClassDefFound|` +
	`Type|Name|Attribute|Reference|Range|UnboundLocal|Recursion|ZeroDivision|Import|ModuleNotFound)(Error|Exception)|` +
	`to unpack|runtime error|out of bounds|overflow|Sanitizer|^signal`)

// perform returns the outcome of the last run, which is the first that ended badly.
func (p performer) perform(
	ctx context.Context, place Place, c shell.Case, t *shell.Transcript,
) (last conformance.Outcome, err error) {
	arranged := append(slices.Clip(p.first), sandbox.Change{Name: TempFolder, Type: fs.ModeDir})
	done := 0
	arrange := func() (err error) {
		if done < len(arranged) {
			err = place.Box.Arrange(ctx, done == 0, arranged[done:])
		}
		done = len(arranged)
		return err
	}
	for _, step := range c {
		if !step.IsRun() {
			change := sandbox.Change{Name: path.Join(p.Dir, step.Name), Data: step.Data}
			if step.IsFolder() {
				change.Type = fs.ModeDir
			}
			arranged = append(arranged, change)
			continue
		}
		if err = arrange(); err == nil {
			last, err = place.Run(Job{Args: step.Args, Stdin: step.Data, Prompted: p.prompted, Arranged: true})
		}
		run := shell.Run{Stdout: last.Stdout, Stderr: last.Stderr, Exit: last.Exit}
		if last.Abort == conformance.Crash && last.Exit < 128 && !slip().MatchString(last.Detail) {
			run.Threw, last.Abort, last.Detail = last.Detail, "", ""
		}
		if t.Runs = append(t.Runs, run); err != nil || last.Abort != "" {
			return last, err
		}
	}
	if err = arrange(); err == nil {
		t.Changes, err = p.changes(ctx, place.Box, arranged)
	}
	if errors.Is(err, sandbox.ErrTooLarge) {
		last.Abort, err = conformance.Overlimit, nil
		last.Detail = "it left over " + humanize.IBytes(uint64(p.Limits.OrDefault().Output)) + " of files"
	}
	return last, err
}

// changes returns what the program did to the folder, given what we did.
func (p performer) changes(ctx context.Context, box *sandbox.Box, arranged []sandbox.Change) ([]shell.Change, error) {
	before, after := map[string]shell.Change{}, map[string]shell.Change{}
	room := p.Limits.OrDefault().Output
	for _, c := range arranged {
		for dir := path.Dir(c.Name); dir != "." && !c.Removed; dir = path.Dir(dir) {
			before[dir] = shell.Change{Kind: shell.Folder}
		}
		before[c.Name], room = inWords(c), room+len(c.Data)
	}
	found, err := box.Changes(ctx, p.Dir, room)
	if err != nil {
		return nil, err
	}
	for name := range before {
		if _, put := p.Files[name]; !put && !p.holdsFiles(name) {
			after[name] = shell.Change{Kind: shell.Removed} // unless it is found
		}
	}
	for _, c := range found {
		after[c.Name] = inWords(c)
	}
	var changes []shell.Change
	for _, name := range slices.Sorted(maps.Keys(after)) {
		now, was := after[name], p.was(name, before)
		now.Name, now.Changed = strings.TrimPrefix(name, p.Dir+"/"), now.Kind == shell.File && was.Kind == shell.File
		own := now.Kind != shell.File && now.Kind != shell.Removed && p.Needed != nil && p.Needed(name)
		if !own && !isTemporary(name) && (now.Kind != was.Kind || !bytes.Equal(now.Data, was.Data)) {
			changes = append(changes, now)
		}
	}
	return changes, nil
}

// was is what a name would be if the program had done nothing.
func (p performer) was(name string, arranged map[string]shell.Change) shell.Change {
	if c, ok := arranged[name]; ok {
		return c
	} else if data, ok := p.Files[name]; ok {
		return shell.Change{Kind: shell.File, Data: data}
	} else if p.holdsFiles(name) {
		return shell.Change{Kind: shell.Folder}
	}
	return shell.Change{Kind: shell.Removed}
}

// holdsFiles reports whether a folder is there from the start.
func (f Folder) holdsFiles(dir string) bool {
	for name := range f.Files {
		if strings.HasPrefix(name, dir+"/") {
			return true
		}
	}
	return false
}

func inWords(c sandbox.Change) shell.Change {
	switch {
	case c.Removed:
		return shell.Change{Kind: shell.Removed}
	case c.Type.IsRegular():
		return shell.Change{Kind: shell.File, Data: c.Data}
	case c.Type.IsDir():
		return shell.Change{Kind: shell.Folder}
	case c.Type == fs.ModeSymlink:
		return shell.Change{Kind: shell.Link}
	}
	return shell.Change{Kind: shell.Special}
}
