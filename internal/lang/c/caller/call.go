package caller

import (
	"cmp"
	"fmt"
	"reflect"
	"slices"
	"strconv"

	"github.com/umpire/umpire/internal/lang/snippet"
	"github.com/umpire/umpire/internal/lang/snippet/ccode"
	"github.com/umpire/umpire/internal/lists"
)

// A passed is an argument. Its slot is nil for a null pointer.
type passed struct {
	*slot
	follow int
}

// callOf returns the item that takes a step.
func (p *plan) callOf(step snippet.Step, f *ccode.Function) *item {
	it := p.byKey[key{"call", f}]
	if it == nil {
		return &item{lack: fmt.Sprintf("no script or sample of the assignment has the name %s", f.Name)}
	}
	for _, old := range step.Formerly {
		if former := p.byKey[key{"call " + old, f}]; former != nil && step.Borrowed {
			return former
		} else if former != nil {
			return &item{lack: fmt.Sprintf("there is no %s %s; %s is now %s, so rename it", f.Role, prototype(f), old,
				f.Name)}
		}
	}
	return it
}

// invoke orders a call, and returns the slot of its result, or nil.
func (p *plan) invoke(it *item, f *ccode.Function, needsObject int, arguments ...passed) (result *slot) {
	number := absent
	if f.Result.Kind != ccode.Void {
		result = p.newSlot(f.Result, absent)
		result.unset, result.used, number = false, true, result.number
	}
	p.Number(orderCall, it.number, number, needsObject, len(arguments))
	for _, a := range arguments {
		if a.slot == nil {
			p.Number(absent, 0)
		} else {
			p.Number(a.number, a.follow)
		}
	}
	return result
}

func (p *plan) pass(a ccode.Argument, to ccode.Param) passed {
	s, isText := a.Value.(string)
	switch {
	case a.Variable != nil:
	case to.Type.Kind == ccode.Pointer && isText:
		return passed{slot: p.literal(s, ccode.ArrayOf(to.Type.Of, len(s)+1))}
	case to.Type.Kind == ccode.Pointer && !to.Reference:
		return passed{}
	default:
		return passed{slot: p.literal(a.Value, to.Type)}
	}
	switch variable := p.variables[a.Variable]; ccode.Pass(variable.Type, to) {
	case ccode.Pointing, ccode.Followed:
		return passed{variable, 1}
	case ccode.Converted:
		p.hold(variable)
		return passed{slot: p.newSlot(to.Type, p.item(fill, to.Type))}
	default:
		return passed{slot: variable}
	}
}

func (p *plan) hold(s *slot) { p.Number(orderHold, s.number, 0, p.item(show, s.Type)) }

// A watch is on an argument that a call may change.
type watch struct {
	// param counts the receiver too.
	param         int
	before, after reading[snippet.Value]
	// first says that this is the first call that is given the variable.
	first bool
}

func (p *plan) call(step snippet.Step, s *ccode.Statement) reading[snippet.Result] {
	f := s.Function
	it := p.callOf(step, f)
	p.lack = it.lack
	arguments, watches := make([]passed, len(f.Params)), []*watch{}
	for i, a := range s.Arguments {
		arguments[i] = p.pass(a, f.Params[i])
	}
	for i, a := range arguments {
		if a.slot == nil {
			continue
		}
		if isWatched(s, i, a) {
			watches = append(watches, &watch{param: i, before: p.contents(a.slot), first: !a.used})
		}
		a.used, a.destroyed = true, f.Destroys()
		a.handedOn = a.handedOn || a.Kind == ccode.Pointer && a.Of.Kind == ccode.Struct && a.Key() == f.Result.Key()
	}
	result := p.invoke(it, f, 0, arguments...)
	var value reading[snippet.Value]
	if result != nil {
		p.describe(result, step, f, arguments)
		if value = p.valueOf(result, step.Read); s.Declares != nil {
			p.variables[s.Declares[0]] = result
		}
	}
	for _, w := range watches {
		w.after = p.contents(arguments[w.param].slot)
	}
	if s.Freed {
		p.Number(orderFlush)
		p.invoke(p.callOf(snippet.Step{}, ccode.FreeFunction), ccode.FreeFunction, 0, passed{result, 1})
		result.destroyed = true
	}
	return func(a *answers) snippet.Result {
		before := lists.Map(watches, func(w *watch) snippet.Value { return w.before(a) })
		r := a.outcome()
		if !a.short {
			a.doing = "while reading the result"
		}
		if value != nil {
			v := value(a)
			if r.Returned = !r.Skipped && r.Thrown == nil && f.Role != ccode.Constructor; r.Returned {
				r.Value = v
			}
		}
		after := lists.Map(watches, func(w *watch) snippet.Value { return w.after(a) })
		if !r.Skipped {
			r.Changes = changes{step, f, arguments, watches, before, after}.of(r)
		}
		if s.Freed && !a.short {
			a.doing = "while freeing the result"
			a.outcome()
		}
		return r
	}
}

// isWatched leaves out what the call cannot change, and what it may have freed.
func isWatched(s *ccode.Statement, i int, a passed) bool {
	f, item := s.Function, a.Type
	byValue := f.Params[i].Type.Kind != ccode.Pointer && !f.Params[i].Reference
	return !a.closed && item.IsPlain() && a.follow == 0 && (i > 0 || !f.HasReceiver()) &&
		(!byValue || s.Arguments[i].Variable != nil && !isScalar(item)) && (!item.HoldsPointer() || !f.Releases())
}

// describe says how a call's result is to be looked at.
func (p *plan) describe(result *slot, step snippet.Step, f *ccode.Function, arguments []passed) {
	result.closed = f.Role == ccode.Constructor || step.Ignore && !result.IsText() && !isScalar(result.Type)
	if result.Kind != ccode.Pointer {
		return
	}
	if n, err := strconv.Atoi(step.Length); err == nil {
		result.points = n
	} else if at := ccode.Counter(f); at >= 0 && arguments[at].slot != nil && arguments[at].IsNumber() {
		result.counter = arguments[at].slot
	} else if r := result.Of.Record; r != nil && !p.solution.IsPublic(r, p.words) {
		result.closed = true
	}
}

// valueOf orders the value of a slot, or the getters that are to stand for it.
func (p *plan) valueOf(s *slot, getters []string) reading[snippet.Value] {
	object, follow := s.Type, 0
	if s.Kind == ccode.Pointer {
		object, follow = s.Of, 1
	}
	single := s.Kind != ccode.Pointer || s.points == absent && s.counter == nil
	switch {
	case object.Kind == ccode.Struct && single && (len(getters) > 0 || s.closed || !object.IsPlain()):
		return p.object(passed{s, follow}, object.Record, getters)
	case s.Kind == ccode.Pointer && !s.IsText() && (s.closed || !object.IsPlain()):
		return p.object(passed{s, follow}, &ccode.Record{Name: "pointer"}, nil)
	case s.Kind != ccode.Pointer && !s.IsPlain():
		return p.object(passed{slot: s}, &ccode.Record{Name: "array"}, nil)
	case s.Kind != ccode.Pointer || s.IsText() && s.points == absent:
		contents := p.contents(s)
		return func(a *answers) snippet.Value { return only(getters, shortened(contents(a), s.length)) }
	}
	count := s.points
	var counted reading[snippet.Value]
	if s.counter != nil {
		counted = p.contents(s.counter)
		p.hold(s.counter)
	} else if single {
		count = 1
	}
	p.Number(orderShow, s.number, 1, p.item(sizeOf, object), count, p.item(show, object))
	return func(a *answers) snippet.Value {
		isEmpty := count == 0 || counted != nil && counted(a) == int64(0)
		v := a.list(object, false)
		if list, _ := v.(snippet.List); single && len(list) == 1 {
			return list[0]
		} else if isEmpty { // for which a null pointer is as good as any
			return snippet.List{}
		}
		return only(getters, v)
	}
}

// object orders whether a pointer is null, and what some getters return.
func (p *plan) object(receiver passed, r *ccode.Record, getters []string) reading[snippet.Value] {
	char, _ := p.solution.ParseType("char")
	p.Number(orderShow, receiver.number, receiver.follow, p.item(sizeOf, char), 0, 0)
	values := lists.Map(getters, func(name string) reading[snippet.Value] {
		found := lists.Where(append(p.solution.Find(ccode.Getter, r, name), p.solution.Find(ccode.Method, r, name)...),
			func(f *ccode.Function) bool { return len(f.Params) == 1 && f.Result.Kind != ccode.Void })
		if len(found) == 0 {
			p.lack = cmp.Or(p.lack, fmt.Sprintf("%s has no public field or getter %s", r.Name, name))
			return nil
		}
		it := p.callOf(snippet.Step{}, found[0])
		p.lack = cmp.Or(p.lack, it.lack)
		result := p.invoke(it, found[0], 1, receiver)
		result.closed = result.Kind == ccode.Pointer
		return p.valueOf(result, nil)
	})
	return func(a *answers) snippet.Value {
		exists := a.list(nil, false) != nil
		wasDead := a.dead
		o := snippet.Object{Class: r.Name, Getters: getters}
		for _, value := range values {
			a.outcome()
			o.Values = append(o.Values, value(a))
		}
		if a.dead = wasDead; !exists {
			return nil
		}
		return o
	}
}

// contents orders all that a plain slot holds.
func (p *plan) contents(s *slot) reading[snippet.Value] {
	item, count := s.Items()
	p.Number(orderShow, s.number, 0, p.item(sizeOf, item), count, p.item(show, item))
	return func(a *answers) snippet.Value {
		list, _ := a.list(item, s.unset).(snippet.List)
		if len(list) != count {
			return nil
		}
		return shaped(list, s.Type)
	}
}

// only leaves some fields of the structs in a list.
func only(fields []string, v snippet.Value) snippet.Value {
	if list, ok := v.(snippet.List); ok && len(fields) > 0 {
		return snippet.List(lists.Map(list, func(item snippet.Value) snippet.Value { return only(fields, item) }))
	}
	o, ok := v.(snippet.Object)
	if !ok || len(fields) == 0 {
		return v
	}
	kept := snippet.Object{Class: o.Class}
	for i, name := range o.Getters {
		if slices.Contains(fields, name) {
			kept.Getters, kept.Values = append(kept.Getters, name), append(kept.Values, o.Values[i])
		}
	}
	return kept
}

// changes has what the watched arguments of a call held before and after it.
type changes struct {
	step          snippet.Step
	f             *ccode.Function
	arguments     []passed
	watches       []*watch
	before, after []snippet.Value
}

func (c changes) of(r snippet.Result) (found []snippet.Change) {
	for i, w := range c.watches {
		s := c.arguments[w.param].slot
		change := snippet.Change{Argument: w.param + 1, Value: c.after[i], Output: w.first && (s.unset || s.blank)}
		if c.f.HasReceiver() {
			change.Argument--
		}
		changed := !reflect.DeepEqual(c.before[i], c.after[i]) &&
			snippet.Format(c.before[i]) != snippet.Format(c.after[i])
		if s.length = c.newLength(i, r); s.length != absent {
			change.Value, change.Output, changed = shortened(change.Value, s.length), true, true
		}
		// An empty string or vector is an answer too, unless the call has failed.
		if changed || change.Output && s.blank && r.Value != false && r.Thrown == nil {
			found = append(found, change)
		}
	}
	return found
}

// newLength returns how many items of an array the call says that it has left, or absent.
func (c changes) newLength(i int, r snippet.Result) int {
	param := c.watches[i].param
	array, length := c.arguments[param], snippet.Value(nil)
	switch {
	case array.Kind != ccode.Array || c.f.Params[param].Type.Of.Const || array.IsText():
	case c.step.Length == "result" || c.f.Fills(c.f.Params[param]):
		length = r.Value
	case i+1 < len(c.watches) && c.watches[i+1].param == param+1 && ccode.IsCount(c.f.Params[param+1].Name) &&
		c.f.Changes(c.f.Params[param]):
		length = c.after[i+1]
	}
	if n, ok := length.(int64); ok && 0 <= n && n <= int64(array.Length) {
		return int(n)
	}
	return absent
}
