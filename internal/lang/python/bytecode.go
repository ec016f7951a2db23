package python

import (
	"bytes"
	"context"
	"encoding/hex"
	"fmt"
	"strings"

	"github.com/umpire/umpire/internal/disk/cache"
	"github.com/umpire/umpire/internal/lang/build"
	"github.com/umpire/umpire/internal/lists"
	"github.com/umpire/umpire/internal/proc"
	"github.com/umpire/umpire/internal/source"
)

// compileAll prints a .pyc file for each source on its standard input.
const compileAll = `import importlib.util, marshal, sys
for name, text in zip(sys.argv[1:], sys.stdin.buffer.read().split(b"\0")):
    print((importlib.util.MAGIC_NUMBER + bytes(12) + marshal.dumps(compile(text, name, "exec"))).hex())`

// values keep what depends on nothing but the interpreter and this build of umpire.
func (p *interpreter) values() cache.Values {
	return cache.OpenValues("python " + build.Stamp(p.Read...))
}

// compiled returns a .pyc file for each of our own scripts, since compiling one takes longer than starting Python.
func (p *interpreter) compiled(ctx context.Context, scripts ...source.File) (files []source.File, _ error) {
	names, values := source.Paths(scripts), p.values()
	if values.Get(fmt.Sprint(names), &files) {
		return files, nil
	}
	result, err := proc.Run(ctx, proc.Spec{
		Argv:  append([]string{p.Executable, "-ISB", "-c", compileAll}, names...),
		Stdin: bytes.Join(lists.Map(scripts, func(f source.File) []byte { return f.Data }), []byte{0}),
	})
	codes := strings.Fields(string(result.Stdout))
	if err != nil {
		return nil, err
	} else if len(codes) != len(names) {
		return nil, fmt.Errorf("%s cannot compile umpire's helpers; see umpire doctor: %s", p.name(), result.Stderr)
	}
	for i, name := range names {
		code, _ := hex.DecodeString(codes[i]) // Python has just encoded it
		files = append(files, source.File{Path: name + "c", Data: code})
	}
	values.Put(fmt.Sprint(names), files)
	return files, nil
}
