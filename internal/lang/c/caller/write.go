package caller

import (
	"fmt"
	"strings"

	"github.com/umpire/umpire/internal/lang/snippet/ccode"
	"github.com/umpire/umpire/internal/source"
)

// A glue writes the code of the items of one host.
type glue struct {
	*Binding
	host *Host
}

func (g glue) isPlus() bool { return g.host.Language == source.CPP }

// own returns the student's version of a type.
func (g glue) own(t *ccode.Type) *ccode.Type {
	own := *t
	if t.Of != nil {
		own.Of = g.own(t.Of)
	} else if r := g.records[t.Record].Record; r != nil {
		own.Record = r
	}
	return &own
}

// spell writes a type so that a name can follow. It is "" for a pointer to a struct that has no name here.
func (g glue) spell(t *ccode.Type) string {
	switch r := g.records[t.Record].Record; {
	case t.Kind == ccode.Pointer && !t.IsText():
		return ""
	case t.Kind == ccode.Pointer:
		return "char *"
	case t.Kind == ccode.Array:
		return fmt.Sprintf("__typeof__(%s[%d])", g.spell(t.Of), t.Length)
	case t.Kind == ccode.Vector:
		return "std::vector<" + g.spell(t.Of) + " >"
	case t.Kind == ccode.Bool && !g.isPlus():
		return "_Bool"
	case r != nil:
		return r.Spelling
	}
	return t.Key()
}

// pointer writes the type that a pointer must have to be passed.
func (g glue) pointer(t *ccode.Type) string {
	switch {
	case !g.isPlus():
		return "void *"
	case t.Of.Kind == ccode.Pointer:
		return g.pointer(t.Of) + "*"
	}
	return g.spell(t.Of) + " *"
}

// lacks says why the student's version of a type cannot be used, or its fields if those are needed.
func (g glue) lacks(t *ccode.Type, fields bool) string {
	if t.Kind == ccode.Pointer {
		return ""
	} else if t.Of != nil {
		return g.lacks(t.Of, fields)
	} else if t.Record != nil && g.records[t.Record].Record == nil {
		return g.missingRecord(t.Record)
	} else if !fields {
		return ""
	}
	return lackingField(t, g.own(t))
}

func lackingField(want, got *ccode.Type) string {
	if want.Of != nil && got.Of != nil {
		return lackingField(want.Of, got.Of)
	} else if want.Kind != ccode.Struct || got.Kind != ccode.Struct || got.Record.Derived {
		return ""
	}
	for _, f := range want.Record.Fields {
		own := fieldOf(want.Record, got.Record, f.Name)
		if own == nil || !holdsAlike(f.Type, own.Type) {
			return fmt.Sprintf("%s has no public field %s", want.Record.Name, f.Type.Declare(f.Name))
		} else if lack := lackingField(f.Type, own.Type); lack != "" {
			return lack
		}
	}
	return ""
}

func (g glue) call(f *ccode.Function, name string) string {
	var arguments []string
	for i, p := range f.Params {
		switch place := fmt.Sprintf("umpire_a[%d]", i+1); {
		case i == 0 && f.HasReceiver():
			name = "((" + g.spell(p.Type.Of) + " *)" + place + ")->" + name
		case p.Type.Kind == ccode.Pointer && p.Reference:
			arguments = append(arguments, "*("+g.pointer(p.Type)+"*)"+place)
		case p.Type.Kind == ccode.Pointer:
			arguments = append(arguments, "("+g.pointer(p.Type)+")"+place)
		default:
			arguments = append(arguments, "*("+g.spell(p.Type)+" *)"+place)
		}
	}
	list := "(" + strings.Join(arguments, ", ") + ")"
	code := name + list
	switch f.Role {
	case ccode.Free:
		if code = "(" + name + ")" + list; g.isPlus() { // past macros, and past the names of std
			code = "(::" + name + ")" + list
		}
	case ccode.Static:
		code = g.records[f.Owner].Spelling + "::" + code
	case ccode.Constructor:
		code = strings.TrimSuffix(list, "()")
	case ccode.Getter:
		code = name
	case ccode.Setter:
		code = name + " = " + list
	default:
	}
	switch t := f.Result; {
	case t.Kind == ccode.Void:
	case t.Kind == ccode.Pointer:
		code = "*(void **)umpire_a[0] = (void *)" + code
	case t.Kind == ccode.Array:
		code = "__builtin_memcpy(umpire_a[0], " + code + ", sizeof(" + g.spell(t) + "))"
	case !g.isPlus() || isScalar(t):
		code = "*(" + g.spell(t) + " *)umpire_a[0] = " + code
	case f.Role == ccode.Constructor:
		code = "::new (umpire_a[0], umpire_place()) " + g.spell(t) + code
	default:
		code = "::new (umpire_a[0], umpire_place()) " + g.spell(t) + "(" + code + ")"
	}
	return "UMPIRE_TRY((" + code + "))"
}

// each writes code for the fields of a struct.
func each(x string, want, got *ccode.Type, write func(x string, want, got *ccode.Type) string) (code string) {
	for _, f := range want.Record.Fields {
		own := f
		if found := fieldOf(want.Record, got.Record, f.Name); found != nil {
			own = *found
		}
		code += write(x+"."+own.Name, f.Type, own.Type)
	}
	return code
}

// loop returns the head of a loop over some number of items, and its counter, which no loop around it has.
func loop(x, count string) (head, counter string) {
	i := fmt.Sprint("umpire_i", len(x))
	return fmt.Sprintf("{ long %[1]s, %[1]sn = %[2]s; for (%[1]s = 0; %[1]s < %[1]sn; %[1]s++) {", i, count), i
}

// fill writes the code that reads x, which is zero, from the orders.
func (g glue) fill(x string, want, got *ccode.Type) string {
	if got.Kind == ccode.Unknown {
		got = want
	}
	head, i := loop(x, "umpire_number()")
	switch {
	case want.Kind == ccode.Enum:
		code := "switch ((long)umpire_number()) {"
		for n, constant := range want.Record.Constants {
			code += fmt.Sprintf(" case %d: %s = %s; break;", n, x, constantOf(got, constant))
		}
		return code + "} "
	case want.IsNumber():
		return x + " = umpire_number(); "
	case want.IsText() && got.Kind == ccode.Array:
		return "umpire_copy(" + x + ", sizeof " + x + ", umpire_text()); "
	case want.IsText():
		return x + " = umpire_text(); "
	case want.Kind == ccode.Pointer:
		return "umpire_text(); "
	case want.Kind == ccode.Array:
		return head + g.fill(fmt.Sprintf("%[1]s[%[2]s %% (sizeof %[1]s / sizeof *%[1]s)]", x, i), want.Of, got.Of) +
			"}} "
	case want.Kind == ccode.Vector:
		return fmt.Sprintf("%[1]s typedef __typeof__(%[2]s) %[3]st; %[3]st::value_type %[3]sx{}; %[4]s"+
			"%[2]s.push_back(%[3]sx); }} ", head, x, i,
			g.fill("("+i+"x"+strings.Repeat(" ", len(x))+")", want.Of, got.Of))
	}
	return each(x, want, got, g.fill)
}

// constantOf returns the name of a constant, with the scopes that the student has given it.
func constantOf(got *ccode.Type, constant string) string {
	if name := ccode.Simple(constant); got.Record != nil && got.Record.Constant(name) >= 0 {
		return got.Record.Constants[got.Record.Constant(name)]
	}
	return constant
}

// show writes the code that answers with x. Each value that has no parts starts with its filler.
func (g glue) show(x string, want, got *ccode.Type) string {
	if got.Kind == ccode.Unknown {
		got = want
	}
	filler := "umpire_filler(&" + x + ", sizeof " + x + ")"
	switch {
	case want.Kind == ccode.Enum:
		code := filler + "; umpire_put_number("
		for n, constant := range want.Record.Constants {
			code += fmt.Sprintf("%s == %s ? %d : ", x, constantOf(got, constant), n)
		}
		return code + "-1); "
	case want.IsNumber():
		return fmt.Sprintf("{ __typeof__(%[1]s) umpire_v = %[1]s; umpire_filler(&umpire_v, sizeof umpire_v); "+
			"umpire_put_number(umpire_v); } ", x)
	case want.IsText() && got.Kind == ccode.String:
		return "umpire_filler(0, 0); umpire_put_text(" + x + ".data(), " + x + ".size()); "
	case want.IsText() && got.Kind == ccode.Array:
		return "if (!" + filler + ") umpire_put_string(" + x + ", sizeof " + x + "); "
	case want.IsText():
		return "if (!" + filler + ") umpire_put_string(" + x + ", 1L << 24); "
	case want.Kind == ccode.Pointer:
		return filler + "; umpire_put_number(!!" + x + "); "
	case want.Kind == ccode.Array:
		head, i := loop(x, "umpire_put_count(sizeof "+x+" / sizeof *"+x+")")
		return head + g.show(x+"["+i+"]", want.Of, got.Of) + "}} "
	case want.Kind == ccode.Vector:
		head, i := loop(x, "umpire_put_count("+x+".size())")
		item := x + "[" + i + "]"
		if got.Of.Kind == ccode.Bool {
			item = "(bool)" + item
		}
		return head + g.show(item, want.Of, got.Of) + "}} "
	}
	return each(x, want, got, g.show)
}
