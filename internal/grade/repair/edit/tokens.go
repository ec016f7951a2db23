package edit

import (
	"slices"
	"strconv"
	"strings"

	"github.com/umpire/umpire/internal/lists"
	"github.com/umpire/umpire/internal/source"
	"github.com/umpire/umpire/internal/source/shape"
	"github.com/umpire/umpire/internal/text"
)

func (f *finder) inTokens() {
	head := f.s.Head
	if f.Is(head.From, "import from global using typedef") || shape.Among(f.s.Word, "class catch") {
		return
	}
	if len(f.s.Declares) > 0 {
		head.From = f.s.Declares[0].At + 1
	}
	for i := head.From; i < head.To; i++ {
		switch {
		case f.Has(i, source.Number):
			f.number(i)
		case f.s.Word == "def":
		case f.Is(i, "< > >> >>>") && f.Mate(i) != i:
		case (f.Is(i, "< <= > >= == !=") || f.IsPython() && f.Is(i, "is in")) && f.s.Word != "case":
			f.comparison(i)
		case f.Is(i, "&& || !") || f.Is(i, "and or not") && (f.IsPython() || f.Language == source.CPP):
			f.logic(i)
		case f.Has(i, source.Sign):
			f.arithmetic(i)
		case f.Has(i, source.Word):
			f.word(i)
		}
	}
	f.wrapValue()
}

func (f *finder) number(i int) {
	if n, err := strconv.Atoi(f.At(i)); err == nil {
		f.try(common, one(i), strconv.Itoa(n+1), strings.Replace(strconv.Itoa(n-1), "-1", " -1", 1))
		f.try(possible, one(i), "0", "1")
		if f.Is(i-1, "/") && !f.IsPython() {
			f.try(usual, one(i), "§.0")
		}
		if value := f.value(); value == one(i) && !f.Is(f.s.From, "return") {
			f.try(common, value, f.extremes(i)...)
		}
		if !f.Is(i-1, "[") && !f.IsPython() && f.s.Word != "case" {
			f.try(contorted, one(i), f.others(i, "int")...)
		} else if f.s.Word != "def" && f.IsPython() {
			f.try(contorted, one(i), f.others(i, "")...)
		}
	}
	const most = 8
	fit := lists.Where(f.known.numbers, func(n string) bool {
		return plainNumber().MatchString(n) && (!strings.Contains(n, ".") || strings.Contains(f.At(i), "."))
	})
	// Trying a small number in every place is what the neighbours above are for.
	if len(f.At(i)) > 1 {
		f.try(possible, one(i), lists.Prefer(fit, func(n string) bool { return len(n) > 1 })...)
	}
	f.try(contorted, one(i), fit[:min(len(fit), most)]...)
}

// extremes are what a greatest or least value can start as.
func (f *finder) extremes(i int) []string {
	starts := []string{"-2147483647 - 1", "2147483647"}
	if f.IsPython() {
		starts = []string{`float("-inf")`, `float("inf")`}
	}
	for _, v := range f.fn.Variables {
		if v.Scope.Holds(i) && (f.IsPython() && f.fn.Head.Holds(v.At) || shape.Among(v.Type, "int[] int* double[]")) {
			starts = append([]string{v.Name + "[0]"}, starts...)
		}
	}
	return starts
}

var plainNumber = text.Pattern(`^(0|[1-9]\d{0,8})(\.\d+)?$`)

func (f *finder) comparison(i int) {
	left, right, sign := f.operandTo(i), f.operandFrom(i+1), f.At(i)
	switch {
	case sign == "is" && f.Is(i+1, "not"):
		f.try(usual, span(i, i+2), "!=")
		return
	case sign == "is":
		f.try(usual, one(i), "==", "is not")
		return
	case sign == "in":
		if !f.Is(i-1, "not") && !f.Mentions(span(f.s.From, i), "for") {
			f.try(common, one(i), "not in")
		}
		return
	}
	nearest := map[string]string{"<": "<=", "<=": "<", ">": ">=", ">=": ">", "==": "!=", "!=": "=="}
	f.try(usual, one(i), nearest[sign])
	numbers := f.mayBeNumber(left) && f.mayBeNumber(right)
	if numbers {
		f.try(common, one(i), "<", ">", "<=", ">=", "==", "!=")
		bound := span(i+1, f.reach(i, "&& || and or < <= > >= == !=").To)
		f.try(rare, bound, "§ + 1", "§ - 1")
		f.try(possible, bound.If(f.s.IsLoop() && f.Is(i, "< <=")), f.either("(§) // 2", "(§) / 2"), "2 * (§)",
			"2 * (§) - 1")
	}
	if !f.Is(i, "== !=") || left.From == left.To || right.From == right.To || f.Is(right.From, "null NULL") {
		return
	}
	not, both := map[string]string{"!=": "!"}[sign], span(left.From, right.To)
	switch plain := f.Has(right.From, source.Number) || shape.Among(f.typeAt(i-1), "int double char long boolean"); {
	case f.isJava() && !plain:
		f.try(evident, both, not+"java.util.Objects.equals("+f.Code(left)+", "+f.Code(right)+")")
	case f.Language == source.C && !numbers:
		f.try(evident, both, "strcmp("+f.Code(left)+", "+f.Code(right)+") "+sign+" 0")
	case f.IsPython() && f.s.Word == "" && left.From == f.s.From:
		f.try(evident, one(i), "=")
	}
	// x == 1 or 2, for x == 1 or x == 2.
	var splices []Splice
	for next := right.To; f.Is(next, "or || and &&") && f.isLiteral(next+1) &&
		f.Is(next+2, "or || and && ) :"); next += 2 {
		splices = append(splices, f.put(one(next+1), f.Code(left)+" "+sign+" §"))
	}
	if len(splices) > 0 {
		f.add(evident, splices...)
	}
}

func (f *finder) logic(i int) {
	if f.Is(i, "! not") {
		f.try(common, one(i), "")
		return
	}
	f.try(usual, one(i), map[string]string{"&&": "||", "||": "&&", "and": "or", "or": "and"}[f.At(i)])
	both := f.reach(i, "&& || and or")
	f.try(possible, span(both.From, i+1), "")
	f.try(possible, span(i, both.To), "")
	if both.From < i && i+1 < both.To { // a test that guards the other must come first
		f.try(possible, both, f.Code(span(i+1, both.To))+" "+f.At(i)+" "+f.Code(span(both.From, i)))
	}
}

func (f *finder) arithmetic(i int) {
	left, right := f.operandTo(i), f.operandFrom(i+1)
	numbers := f.mayBeNumber(left) && f.mayBeNumber(right)
	joins := f.isJava() && f.Is(i, "+ +=") && strings.Contains(f.Code(f.s.Head), `"`)
	switch sign := f.At(i); {
	case f.Is(i, "++ --"):
		f.try(common, one(i), "++", "--")
	case sign == "=" && f.isCondition(i) && !f.IsPython():
		f.try(evident, one(i), "==")
	case sign == "=" && len(f.s.Declares) == 0 && f.s.Word == "" && f.Find(f.s.Head, "=") == i:
		if f.Is(i+1, "+ -") {
			f.try(evident, span(i, i+2), f.At(i+1)+"=")
		}
		if numbers || f.IsPython() {
			f.try(common, one(i), "+=")
		}
	case f.Is(i, "+= -= *= /= //= %="):
		f.try(usual, one(i), "=")
		if numbers && !joins {
			f.try(common, one(i), "+=", "-=", "*=", f.either("//=", "/="))
		}
	case sign == "-" && !f.endsOperand(i-1):
		f.try(common, one(i), "")
	case !f.Is(i, "+ - * / // % ** ^") || !f.endsOperand(i-1) || !numbers || joins:
	default:
		if f.Is(i, "+ -") && f.Has(i+1, source.Number) {
			f.try(usual, span(i, i+2), "")
		} else {
			f.try(possible, span(i, right.To), "")
		}
		if f.Is(i, "/ //") {
			f.try(usual, one(i), f.either("//", "/ (double)"), "/")
		}
		f.try(common, one(i), "+", "-", "*", f.either("//", "/"))
		if whole := f.reach(i, "&& || and or < <= > >= == != <<"); f.Is(whole.From-1, "( , [") && f.Is(i, "*") {
			f.try(rare, whole, "§ + 1", "§ - 1")
		}
		f.try(rare, one(i), "%")
		if f.Is(i, "^ *") && f.IsPython() {
			f.try(common, one(i), "**")
		}
		// Brackets that were left out round a sum.
		if whole := f.reach(i, "&& || and or < <= > >= == != <<"); f.Is(i, "* / // %") {
			f.try(possible, span(whole.From, i).If(whole.From < left.From), "(§)")
			f.try(possible, span(i+1, whole.To).If(right.To < whole.To), "(§)")
		}
	}
}

// siblings are words that beginners take for each other.
var siblings = map[*source.Language]string{
	source.Python: "True False|min max|break continue|append extend|remove pop discard|int float round str|" +
		"list tuple set|lower upper|strip rstrip lstrip|floor ceil|any all|keys values items|index count|" +
		"find index|startswith endswith|sorted reversed|sort reverse|isdigit isalpha isalnum",
	source.Java: "true false|min max|break continue|print println|floor ceil round|next nextLine|" +
		"toLowerCase toUpperCase|MIN_VALUE MAX_VALUE|equals equalsIgnoreCase|equals contains|" +
		"HashMap LinkedHashMap TreeMap|HashSet LinkedHashSet TreeSet|indexOf lastIndexOf|put putIfAbsent",
	source.C: "true false|break continue|floor ceil round|abs fabs|INT_MIN INT_MAX|tolower toupper|" +
		"stdout stderr|strcpy strcat|isalpha isalnum isdigit",
	source.CPP: "true false|min max|break continue|floor ceil round|abs fabs|INT_MIN INT_MAX|tolower toupper|" +
		"cout cerr|front back|push_back push_front|begin rbegin",
}

func (f *finder) word(i int) {
	for group := range strings.SplitSeq(siblings[f.Language], "|") {
		for _, other := range strings.Fields(group) {
			// A loop that cannot end is, to Java's compiler, one that needs no return after it.
			if f.Is(i, group) && f.typeAt(i) == "" && (!f.s.IsLoop() || !f.Is(i, "true")) {
				f.add(common, f.put(one(i), other)).Reroutes = f.Is(i, "break continue")
			}
		}
	}
	if errorName().MatchString(f.At(i)) {
		f.try(usual, one(i), f.known.errors...)
	}
	f.try(evident, one(i).If(f.Is(i, "return") && errorName().MatchString(f.At(i+1))), "raise")
	f.try(usual, one(i).If(f.Is(i, "sizeof") && f.Is(i+1, "(") && f.Is(i+3, ")") && f.typeAt(i+2) == "char*"), "strlen")
	if !f.IsName(i) {
		return
	}
	if f.Is(i+1, "(") {
		f.call(i, span(i+2, f.Mate(i+1)))
	} else if f.Is(i-1, ". ->") {
		f.member(i)
	} else {
		f.variable(i)
	}
}

func (f *finder) variable(i int) {
	v, known := f.fn.Variable(f.At(i), i)
	switch {
	case v.At == i && known || f.Is(i, "self this") || f.IsPython() && f.Is(i+1, "=") && !f.isSet(i):
		return
	case !known && f.IsPython() && !f.isSet(i) && !f.Is(i, "True False None"):
		// It is misspelt, or else an attribute.
		f.try(possible, one(i), f.others(i, "")...)
		f.try(evident, one(i).If(f.Is(i, "true false")), strings.ToUpper(f.At(i)[:1])+f.At(i)[1:])
	case known:
		for _, other := range f.others(i, v.Type) {
			f.add(possible, f.put(one(i), other)).Reroutes = f.isSet(i)
		}
	}
	if self := f.either("self", "this"); f.isMember(f.At(i), self) && (f.IsPython() || f.isJava() && known) {
		f.add(evident, f.put(one(i), self+".§")).Reroutes = f.isSet(i)
	}
	if (known || f.IsPython()) && f.mayBeNumber(one(i)) && !f.isSet(i) && !f.Is(i+1, ". [ ++ -- += -= *= /=") {
		if f.Is(i-1, "[") || f.Mentions(f.s.Head, "range malloc substring subList") {
			f.try(possible, one(i), "(§ + 1)", "(§ - 1)")
		}
	}
	if f.Is(i+1, "->") || f.isJava() && f.Is(i+1, ".") && known {
		f.guard(f.operandTo(i + 1))
	}
	if known && !f.IsPython() && !f.isJava() && !f.Is(i-1, "& *") {
		if f.Mentions(f.s.Head, "scanf sscanf fscanf") {
			f.try(evident, one(i), "&§")
		} else if strings.HasSuffix(v.Type, "*") && f.isSet(i) {
			f.try(usual, one(i), "*§")
		}
	}
}

// guard tests a pointer before a condition uses it.
func (f *finder) guard(pointer shape.Span) {
	if f.isCondition(pointer.From) || f.Is(f.s.From, "return") && shape.Among(f.fn.Returns, "boolean bool") {
		null := map[bool]string{true: "null", false: "0"}[f.isJava()]
		test := f.reach(pointer.From, "&& ||")
		f.try(possible, test, f.Code(pointer)+" != "+null+" && §")
		f.try(possible, test, "("+f.Code(pointer)+" == "+null+" || §)")
	}
}

// isMember reports whether the file's objects have a field of a name.
func (f *finder) isMember(name, self string) bool {
	for _, field := range f.Fields {
		for _, v := range field.Declares {
			if v.Name == name {
				inner, _ := f.fn.Variable(name, f.s.To-1)
				return inner.At != v.At && !f.Mentions(field.Head, "static")
			}
		}
	}
	for i := range f.Tokens {
		if f.IsPython() && f.At(i) == self && f.Is(i+1, ".") && f.At(i+2) == name {
			return f.Is(f.fn.Head.From, self)
		}
	}
	return false
}

func (f *finder) member(i int) {
	if f.Is(i+1, "->") || f.isJava() && f.Is(i+1, ".") && f.Is(i-2, "this") {
		f.guard(f.operandTo(i + 1))
	}
	if f.IsPython() {
		f.try(possible, one(i).If(!f.Is(i+1, "= . [")), "§()")
	}
	if v, _ := f.fn.Variable(f.At(i), i); f.isJava() && f.Is(i-2, "this") {
		for _, field := range f.Fields {
			for _, other := range lists.Where(field.Declares, func(o shape.Variable) bool { return o.Type == v.Type }) {
				f.add(possible, f.put(one(i), other.Name)).Reroutes = f.isSet(i)
			}
		}
	} else if f.Is(i-2, "self") {
		for other := range f.Tokens {
			if f.Is(other-2, "self") && f.Is(other-1, ".") && f.Is(other+1, "=") {
				f.try(possible, one(i), f.At(other))
			}
		}
	} else if f.Is(i-1, "->") {
		f.try(rare, span(i-1, i+1), "")
	}
}

func (f *finder) call(name int, arguments shape.Span) {
	whole, parts := f.operandTo(arguments.To+1), f.Split(arguments, ",")
	isMethod := f.Is(name-1, ".")
	switch {
	case arguments.From == arguments.To:
		f.try(rare, span(name-1, arguments.To+1).If(isMethod && !f.isJava()), "")
	case len(parts) > 1:
		for n, part := range parts[1:] {
			if part.From < part.To && !f.Has(parts[n].From, source.Quoted) && !f.Is(part.From+1, "=") {
				f.try(possible, span(parts[n].From, part.To), f.Code(part)+", "+f.Code(parts[n]))
			}
		}
		if last := parts[len(parts)-1]; len(parts) > 2 && last.From < last.To && f.Has(parts[0].From, source.Quoted) {
			f.add(rare, f.put(parts[1], f.Code(last)), f.put(last, f.Code(parts[1])))
		}
	case len(parts) == 1 && f.isJava() && f.Is(name, "compareTo"):
		f.try(possible, whole, "-§")
	case len(parts) == 1 && (f.IsPython() && !isMethod && !f.Is(name, "print range") || f.Is(name, "abs round")):
		f.try(possible, whole, f.Code(arguments))
	}
	if f.Is(name, "len size length strlen") {
		f.try(possible, whole, "(§ + 1)", "(§ - 1)")
	}
	if last := parts[len(parts)-1]; f.Is(name, "printf print println") && f.IsName(last.From) && !f.isJava() {
		f.try(contorted, last, f.either("abs(§)", "(§) < 0 ? -(§) : (§)"), "§ + 1", "§ - 1")
		f.try(rare, last.If(f.IsPython()), "int(§)", "round(§)", "round(§, 2)", `"%.2f" % (§)`, "*§", `§, end=""`,
			`§, sep=""`)
	}
	if f.Is(name, "malloc") {
		f.try(usual, arguments, "§ + 1")
		f.try(possible, span(name, name+2), "calloc(1, ")
	}
	for _, other := range f.Functions {
		// C would take a function that is not declared yet for one that returns int.
		if f.isOwn(f.At(name), other) && (f.Language != source.C || other.To < name) {
			f.try(possible, one(name), other.Name)
		}
	}
	atBlank := f.Is(name, "split") && len(parts) == 1 && strings.Trim(f.Code(arguments), `"'`) == " "
	f.try(usual, arguments.If(atBlank), f.either("", `"\\s+"`))
	if !f.IsPython() {
		return
	}
	comma := map[bool]string{true: ", "}[arguments.From < arguments.To]
	if f.Is(name, "sort sorted") && !f.Mentions(arguments, "reverse") {
		f.try(usual, one(arguments.To), comma+"reverse=True)")
	}
	if f.Is(name, "sort sorted max min") && !f.Mentions(arguments, "key") {
		f.try(common, one(arguments.To), comma+"key=lambda x: x[1])", comma+"key=len)", comma+"key=int)")
	}
	if f.Is(name, "sort") && isMethod && whole.From > f.s.From { // whose result is None
		f.try(evident, span(whole.From, name+2), "sorted("+f.Code(span(whole.From, name-1))+comma)
	}
	f.try(evident, arguments.If(f.Is(name, "input")), "")
	f.try(common, whole.If(f.Is(name, "input")), "int(§)", "float(§)")
	f.try(common, arguments.If(f.Is(name, "range") && len(parts) == 1), "1, §", "1, § + 1")
	f.try(common, parts[0].If(f.Is(name, "sorted")), "set(§)")
	f.try(common, one(name).If(f.Is(name, "set")), "dict.fromkeys")
	f.try(evident, one(name).If(f.Is(name, "isdigit isnumeric isdecimal")), `lstrip("-").§`)
	for _, other := range f.others(name, "") {
		f.try(rare, parts[len(parts)-1].If(f.Is(name, "range")), "min(§, len("+other+"))", "min(§, len("+other+") + 1)")
	}
}

// isOwn reports whether the file has a function of a name, and another one takes and gives the same.
func (f *finder) isOwn(name string, other *shape.Function) bool {
	return other.Name != name && other.Name != "" && other.Name != "main" && other != f.fn &&
		slices.ContainsFunc(f.Functions, func(fn *shape.Function) bool {
			return fn.Name == name && fn.Returns == other.Returns && slices.Equal(f.takes(fn), f.takes(other))
		})
}

// takes returns the types of a function's parameters.
func (f *finder) takes(fn *shape.Function) []string {
	return lists.Map(parameters(fn), func(v shape.Variable) string { return v.Type })
}

func parameters(fn *shape.Function) []shape.Variable {
	return lists.Where(fn.Variables, func(v shape.Variable) bool { return fn.Head.Holds(v.At) })
}

// wrapValue tries a function of what is returned, assigned or looped over.
func (f *finder) wrapValue() {
	value, r := f.value(), rare
	if f.Is(f.s.From, "return") {
		r = contorted // it could undo a mistake on any earlier line
	}
	lone := value.To == value.From+1 && f.IsName(value.From)
	switch in := f.Find(f.s.Head, "in"); {
	case f.s.Word == "for" && f.IsPython():
		f.try(possible, span(in+1, f.s.Head.To), "list(§)")
		f.try(rare, span(in+1, f.s.Head.To), "reversed(§)", "sorted(§)", "set(§)")
	case f.isCondition(f.s.Head.From) && !f.Is(f.s.Head.From, "true True 1"):
		f.try(rare, f.s.Head, f.either("not (§)", "!(§)"))
	case value.From == value.To || f.Is(value.From, "{ new") || f.Has(value.From, source.Quoted) && !f.IsPython():
	case f.IsPython():
		named := f.IsName(value.From) && f.IsName(value.To-1) && f.operandFrom(value.From) == value
		f.try(common, value.If(named && r == rare && !f.Is(value.From, "True False None")), "§.copy()")
		if value.To > value.From+1 || lone {
			f.try(r, value, "list(§)", "sorted(§)", "tuple(§)", "(§)[::-1]", "int(§)", "abs(§)", "str(§)", "not (§)")
		}
		f.try(possible, value.If(r == contorted && !lone), "None", "[]", "0")
		f.try(common, value.If(f.Is(value.From-1, "+=")), "[§]", "(§,)")
		f.try(r, value.If(f.Mentions(value, "// /")), f.remainders()...)
	case f.isJava() && lone && strings.Contains(f.typeAt(value.From), "List<"):
		f.try(common, value, "new java.util.ArrayList<>(§)")
	case f.mayBeNumber(value) && !f.Has(value.From, source.Number) && f.isNumberWanted():
		f.try(r, value, "§ + 1", "§ - 1", "(§) < 0 ? -(§) : (§)")
		f.try(r, value.If(f.Mentions(value, "/")), f.remainders()...)
	}
}

// remainders take a quotient modulo one of the solution's numbers.
func (f *finder) remainders() []string {
	const most = 4
	numbers := lists.Where(f.known.numbers, func(n string) bool { return len(n) > 1 && !strings.Contains(n, ".") })
	return lists.Map(numbers[:min(len(numbers), most)], func(n string) string { return "(§) % " + n })
}

func (f *finder) isNumberWanted() bool {
	if f.Is(f.s.From, "return") {
		return shape.Among(f.fn.Returns, numberTypes)
	} else if len(f.s.Declares) > 0 {
		return shape.Among(f.s.Declares[0].Type, numberTypes)
	}
	return shape.Among(f.typeAt(f.s.From), numberTypes) && !f.Is(f.s.From+1, "[")
}
