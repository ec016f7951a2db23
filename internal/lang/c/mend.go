package c

import (
	"bytes"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/umpire/umpire/internal/lists"
	"github.com/umpire/umpire/internal/source"
	"github.com/umpire/umpire/internal/text"
)

// This file gets a student's functions to compile where the trouble lies around them.

// A mend changes a copy of a unit that does not compile. It returns the words of its repair, with %s for the
// file, or "" if it has nothing to try.
type mend func(*unit) string

// compileAlone compiles a unit without glue. If that fails, the unit keeps the refusal that no mend could remove.
func (c *callsJob) compileAlone(ctx context.Context, u *unit) error {
	if err := c.compile(ctx, u); err != nil {
		return err
	}
	best, repairs := *u, []string{}
	for _, mend := range []mend{c.dropWindowsHeaders, c.addStandardHeaders, emptyMain} {
		if best.object != "" || c.hasFlag(u, strictFlag().MatchString) {
			break
		}
		mended := best
		repair := mend(&mended)
		if repair == "" {
			continue
		} else if _, err := c.bench.Shelve("src", mended.File); err != nil {
			return err
		} else if err := c.compile(ctx, &mended); err != nil {
			return err
		}
		if mended.refusal != best.refusal {
			best, repairs = mended, append(repairs, fmt.Sprintf(repair, u.Path))
		}
	}
	if best.object == "" {
		u.refusal = best.refusal
		_, err := c.bench.Shelve("src", u.File)
		return err
	}
	*u = best
	for _, repair := range repairs {
		c.includes.replace(u.Source, repair)
	}
	return c.readSymbols(ctx, u)
}

var windowsHeader = text.Pattern(`(?i)^(conio|windows|stdafx|pch|tchar|dos|process)\.h$`)

func (c *callsJob) dropWindowsHeaders(u *unit) (repair string) {
	u.Data = includeLine().ReplaceAllFunc(u.Data, func(line []byte) []byte {
		name := string(bytes.Trim(includeLine().FindSubmatch(line)[2], `"<>`))
		if !windowsHeader().MatchString(name) || !slices.Contains(c.includes.foreign[u.Path], name) {
			return line
		}
		repair = "Compiled %s without the headers that only Windows has."
		return nil
	})
	// Visual Studio's name for main comes with those headers.
	u.Data = []byte(strings.NewReplacer("_tmain", "main", "_TCHAR", "char").Replace(string(u.Data)))
	return repair
}

var unknownName = text.Pattern(`not declared|not a member|not name a t|incomplete type|undeclared|no \w+ named|` +
	`undefined template`)

// addStandardHeaders brings what <iostream> or <string> bring along under other compilers.
func (c *callsJob) addStandardHeaders(u *unit) string {
	if !c.isPlus(u) || !unknownName().MatchString(u.refusal) {
		return ""
	}
	const headers = "algorithm cctype climits cmath cstdlib cstring limits sstream stdexcept string vector"
	u.options = slices.Concat(u.options, lists.Map(strings.Fields(headers), func(h string) string {
		return "--include=" + h
	}))
	return "Compiled %s with common standard headers, since it uses one that it does not include."
}

func emptyMain(u *unit) string {
	if u.Data = withoutMain(u.Data); u.Data == nil {
		return ""
	}
	return "Called the functions of %s without its main, which does not compile."
}

// withoutMain empties the body of a text's main, and keeps all else on its line. It returns nil if there is none.
func withoutMain(data []byte) []byte {
	depth, start, last := 0, -1, ""
	for t := range source.CPP.Lex(string(data)) {
		switch {
		case depth == 0 && (t.Text == "main" || t.Text == ";"):
			last = t.Text
		case t.Text == "{":
			if depth++; depth == 1 && last == "main" {
				start = t.End()
			}
		case t.Text == "}":
			if depth--; depth == 0 && start >= 0 {
				lines := strings.Repeat("\n", strings.Count(string(data[start:t.Start]), "\n"))
				return slices.Concat(data[:start], []byte(lines), data[t.Start:])
			}
		}
	}
	return nil
}
