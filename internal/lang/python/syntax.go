package python

import (
	"context"
	_ "embed"
	"encoding/json"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/umpire/umpire/internal/lang"
	"github.com/umpire/umpire/internal/lang/build"
	"github.com/umpire/umpire/internal/proc"
	"github.com/umpire/umpire/internal/sandbox"
	"github.com/umpire/umpire/internal/source"
	"github.com/umpire/umpire/internal/syntax"
	"github.com/umpire/umpire/internal/text"
)

//go:embed syntax.py
var syntaxSource []byte

//go:embed syntax_names.py
var syntaxNamesSource []byte

// A studied file is what syntax.py is given, and then what it says.
type studied struct {
	Path, Text string
	// Own files are described. The rest only tell what names stand for.
	Own        bool
	Broken     bool
	Nodes      []studiedNode
	Supertypes map[string][]string
}

// A studiedNode comes after its parent, whose index is Up.
type studiedNode struct {
	syntax.Node
	Up             int
	Trait, Imports string
	Method         bool
}

var definedName = text.Pattern(`(?m)^(?:async +)?(?:def|class) +([\pL\pN_]+)`)

// study describes the student's own files that are in use. Others are the rest of the Python files.
func study(ctx context.Context, python *interpreter, config sandbox.Config, own, others []lang.Source,
) (*syntax.Program, error) {
	facts := &syntax.Program{Language: source.Python}
	files := []studied{}
	for i, s := range slices.Concat(own, others) {
		code := strings.TrimPrefix(text.NormalizeNewlines(strings.ToValidUTF8(string(s.Data), "?")), "\uFEFF")
		if i < len(own) || s.Provided {
			files = append(files, studied{Path: s.Path, Text: code, Own: i < len(own)})
		}
		if i >= len(own) {
			for _, found := range definedName().FindAllStringSubmatch(code, -1) {
				facts.Others = append(facts.Others, found[1])
			}
		}
	}
	if err := describe(ctx, python, config, files); err != nil {
		// It is not wrapped, lest it be taken for the student's failure to build.
		return nil, errors.New("cannot examine the Python files: " + err.Error())
	}
	for _, f := range files[:len(own)] {
		facts.Files = append(facts.Files, f.file())
	}
	return facts, nil
}

func describe(ctx context.Context, python *interpreter, config sandbox.Config, files []studied) error {
	bench, err := build.NewWorkbench(ctx, config)
	if err != nil {
		return err
	}
	defer bench.Close()
	tools, err := bench.Shelve("tools", source.File{Path: "syntax.py", Data: syntaxSource},
		source.File{Path: "syntax_names.py", Data: syntaxNamesSource})
	if err != nil {
		return err
	}
	question, err := json.Marshal(files)
	if err != nil {
		return fmt.Errorf("encoding them: %w", err)
	}
	argv := []string{python.Executable, "-IBS", "-Xutf8", filepath.Join(tools, "syntax.py"), inert + " builtins sys"}
	result, err := bench.Compile(ctx, proc.Spec{Argv: argv, Stdin: question})
	if err != nil {
		return err
	}
	return json.Unmarshal(result.Stdout, &files)
}

func (s studied) file() syntax.File {
	f := syntax.File{
		Language: source.Python, Path: s.Path, Text: s.Text, Broken: s.Broken, Supertypes: s.Supertypes,
		Root: &syntax.Node{Span: syntax.Span{End: len(s.Text)}}, TopClass: "builtins.object", Prelude: "builtins.",
	}
	for i := range s.Nodes {
		told, n := &s.Nodes[i], &s.Nodes[i].Node
		if n.Parent = f.Root; told.Up >= 0 {
			n.Parent = &s.Nodes[told.Up].Node
		}
		// Some nodes have no place, and before Python 3.12 those in an f-string may have a wrong one.
		if n.End == 0 || n.Start > n.End || n.End > len(s.Text) || n.Start < n.Parent.Start {
			n.Span = n.Parent.Span
		}
		n.Kind, n.Construct, n.Trait = syntaxKinds[n.Word], syntaxConstructs[n.Word], syntaxTraits[told.Trait]
		if told.Method {
			n.Symbol = syntax.Method
		}
		if told.Imports != "" {
			line := 1 + strings.Count(s.Text[:n.Start], "\n")
			f.Imports = append(f.Imports, syntax.Clause{Name: told.Imports, Line: line, Node: n})
		}
		n.Parent.Children = append(n.Parent.Children, n)
	}
	return f
}

// The words are those of the module ast in lower case, and a few that syntax.py adds.
var (
	syntaxKinds = map[string]syntax.Kind{
		"class": syntax.Class, "functiondef": syntax.Function, "asyncfunctiondef": syntax.Function,
		"arg": syntax.Variable, "field": syntax.Variable, "decorator": syntax.Annotation, "hint": syntax.Modifiers,
		"block": syntax.Block, "lambda": syntax.Lambda, "doc": syntax.Doc, "augassign": syntax.Update,
		"assign": syntax.Assignment, "annassign": syntax.Assignment, "namedexpr": syntax.Assignment,
		"name": syntax.Name, "attribute": syntax.Member, "call": syntax.Call,
		"list": syntax.NewArray, "tuple": syntax.NewArray, "set": syntax.NewArray, "dict": syntax.NewArray,
		"number": syntax.Number, "usub": syntax.Negation, "add": syntax.Sum, "sub": syntax.Sum, "mult": syntax.Product,
		"return": syntax.Plumbing, "expr": syntax.Plumbing, "pass": syntax.Plumbing, "keyword": syntax.Plumbing,
		"starred": syntax.Plumbing,
	}
	syntaxConstructs = map[string]syntax.Construct{
		"for": syntax.For, "asyncfor": syntax.For, "while": syntax.While, "listcomp": syntax.Comprehension,
		"setcomp": syntax.Comprehension, "dictcomp": syntax.Comprehension, "generatorexp": syntax.Comprehension,
		"if": syntax.If, "ifexp": syntax.Conditional, "filter": syntax.Conditional, "match": syntax.Switch,
		"try": syntax.Try, "trystar": syntax.Try, "break": syntax.Break, "continue": syntax.Continue,
		"lambda": syntax.Closure, "global": syntax.Global, "slice": syntax.Slice,
	}
	syntaxTraits = map[string]syntax.Trait{
		"constructs": syntax.Constructs, "overrides": syntax.Overrides, "bound": syntax.Bound, "prints": syntax.Prints,
		"checks": syntax.Checks, "fills": syntax.Fills, "started": syntax.Started, "replaced": syntax.Replaced,
	}
)
