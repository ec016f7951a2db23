package javac

import (
	"cmp"
	"slices"
	"strings"

	"github.com/umpire/umpire/internal/syntax"
)

// kindOf translates a constant of com.sun.source.tree.Tree.Kind, in lower case.
func kindOf(word string) syntax.Kind {
	if strings.HasSuffix(word, "_assignment") || strings.HasSuffix(word, "crement") {
		return syntax.Update
	}
	return kinds[word]
}

var kinds = map[string]syntax.Kind{
	"class": syntax.Class, "interface": syntax.Class, "enum": syntax.Class, "record": syntax.Class,
	"annotation_type": syntax.Class, "method": syntax.Function, "variable": syntax.Variable,
	"modifiers": syntax.Modifiers, "annotation": syntax.Annotation, "block": syntax.Block,
	"lambda_expression": syntax.Lambda, "assignment": syntax.Assignment,
	"identifier": syntax.Name, "member_select": syntax.Member, "member_reference": syntax.Reference,
	"method_invocation": syntax.Call, "new_array": syntax.NewArray, "null_literal": syntax.Null,
	"int_literal": syntax.Number, "long_literal": syntax.Number,
	"float_literal": syntax.Number, "double_literal": syntax.Number,
	"unary_minus": syntax.Negation, "plus": syntax.Sum, "minus": syntax.Sum, "multiply": syntax.Product,
	"parenthesized": syntax.Brackets, "parameterized_type": syntax.Generic,
	"return": syntax.Plumbing, "expression_statement": syntax.Plumbing, "empty_statement": syntax.Plumbing,
	"new_class": syntax.Plumbing, "type_cast": syntax.Plumbing,
	"primitive_type": syntax.Plumbing, "array_type": syntax.Plumbing,
}

var constructs = map[string]syntax.Construct{
	"for_loop": syntax.For, "enhanced_for_loop": syntax.For, "while_loop": syntax.While, "do_while_loop": syntax.While,
	"if": syntax.If, "conditional_expression": syntax.Conditional, "switch": syntax.Switch,
	"switch_expression": syntax.Switch, "try": syntax.Try, "break": syntax.Break, "continue": syntax.Continue,
	"lambda_expression": syntax.Closure,
}

// identify gives a key to a class, a field or a method. The signature tells overloads apart.
func identify(n *syntax.Node, signature string) {
	var key string
	switch {
	case n.Word == "new_class":
		key = n.Class + "." + signature
	case n.Owner != "":
		key = n.Owner + "." + cmp.Or(signature, n.Name)
	case n.Symbol == syntax.Type || n.Symbol == syntax.Interface:
		key = n.Class
	default:
		n.Unsure = n.Symbol == syntax.Unknown && n.Name != "" && n.Parent.Kind == syntax.Call
		return
	}
	if n.Kind == syntax.Class || n.Kind == syntax.Function || n.Kind == syntax.Variable {
		n.Declares = key
	} else {
		n.Refers = []string{key}
	}
}

// symbolOf translates a constant of javax.lang.model.element.ElementKind.
func symbolOf(word string) syntax.Symbol {
	if strings.HasSuffix(word, "VARIABLE") || strings.HasSuffix(word, "PARAMETER") {
		return syntax.Local
	}
	return symbols[word]
}

var symbols = map[string]syntax.Symbol{
	"CLASS": syntax.Type, "ENUM": syntax.Type, "RECORD": syntax.Type, "ANNOTATION_TYPE": syntax.Type,
	"INTERFACE": syntax.Interface, "FIELD": syntax.Field, "ENUM_CONSTANT": syntax.Enumerator,
	"METHOD": syntax.Method, "CONSTRUCTOR": syntax.Constructor,
}

// declarers hold the variables whose every value is written down. Those of a catch or a for-each are not.
var declarers = []string{"block", "for_loop", "class", "case"}

func traitOf(n *syntax.Node) syntax.Trait {
	switch member := n.Owner + "." + n.Name; {
	case n.Name == "this" || n.Name == "super":
		return syntax.Self
	case n.Name == "<init>":
		return syntax.Constructs
	case n.Kind == syntax.Function && len(n.Children) > 0 && n.Children[0].Kind == syntax.Modifiers &&
		n.Children[0].Mentions("Override"):
		return syntax.Overrides
	case n.Kind == syntax.Variable && (n.Role == syntax.Parameter || !slices.Contains(declarers, n.Parent.Word)):
		return syntax.Bound
	case member == "java.lang.System.out" || n.Owner == "java.lang.IO":
		return syntax.Prints
	case member == "java.util.Scanner.nextInt" || member == "java.lang.Integer.parseInt":
		return syntax.ReadsInteger
	}
	return 0
}
