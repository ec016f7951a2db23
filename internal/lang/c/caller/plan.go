package caller

import (
	"cmp"
	"encoding/binary"
	"fmt"
	"hash/crc32"
	"io"
	"math"
	"math/big"
	"runtime"
	"slices"

	"github.com/umpire/umpire/internal/lang/snippet"
	"github.com/umpire/umpire/internal/lang/snippet/ccode"
	"github.com/umpire/umpire/internal/lang/wire"
	"github.com/umpire/umpire/internal/lists"
)

// The orders, as in the table of works in runtime/driver.c.
const (
	orderMake = iota
	orderCall
	orderShow
	orderHold
	orderFlush
	orderForget
	orderEnd
)

// The counts that are none, as in runtime/driver.c.
const absent, dead = -1, -2

const charIsSigned = runtime.GOARCH == "amd64"

// A plan is the orders for one case.
type plan struct {
	*Binding
	wire.Message
	slots     []*slot
	variables map[*ccode.Variable]*slot
	// lack says why the step that is being planned cannot be taken.
	lack string
	// high says that numbers without a value start very large in this case, and not very negative. Either alone
	// would pass for the right start of a search for the least or the greatest.
	high bool
}

// unsetHigh is a filling that is no item, as in runtime/driver.c.
const unsetHigh = -2

// startsHigh is true of half of all cases. It goes by nothing that showing a proof's result adds.
func startsHigh(steps snippet.Snippet, all []*ccode.Statement) bool {
	sum := crc32.NewIEEE()
	for i, s := range all {
		if s.Function != nil {
			_, _ = io.WriteString(sum, steps[i].Brief)
		} else if s.Shown == nil {
			_, _ = io.WriteString(sum, steps[i].Code)
		}
	}
	return sum.Sum32()%2 == 0
}

// hasBytes reports whether a part of a type may be a single byte, in which unsetHigh could not be told from a 'Z'.
func hasBytes(t *ccode.Type) bool {
	item, _ := t.Items()
	if item.Kind == ccode.Struct && item.IsPlain() {
		return slices.ContainsFunc(item.Record.Fields, func(f ccode.Field) bool { return hasBytes(f.Type) })
	}
	return item.Kind == ccode.Enum || item.IsNumber() && item.Bits() <= 8
}

// A slot is where the program keeps a variable or a literal.
type slot struct {
	number int
	*ccode.Type
	// closed says that what it holds is the program's own affair, and unset that it has been given no value.
	closed, unset bool
	// blank says that it is unset but for C++, which makes a string or a vector empty.
	blank bool
	// used says that a call has been given it, and destroyed that the last such call frees it.
	used, destroyed bool
	// handedOn says that it was given to a call that returns its like, as in head = push(head, 1).
	handedOn bool
	// length is how many items of an array count, or absent for all. It is known only when the answers are read.
	length int
	// points is how many items a pointer leads to, or counter is the slot with that number, if it is to an array.
	points  int
	counter *slot
}

// A reading gets something from the answers to some orders.
type reading[T any] func(*answers) T

// steps gives the orders for the steps that can be taken. Impossible says why the next one cannot.
func (p *plan) steps(
	steps snippet.Snippet, all []*ccode.Statement,
) (read []reading[snippet.Result], impossible string) {
	for i, s := range all {
		orders, slots := len(p.Message), len(p.slots)
		result := p.step(steps[i], s)
		if impossible = p.lack; impossible != "" {
			p.Message, p.slots = p.Message[:orders], p.slots[:slots]
			// A type is likely to be missing because the function that takes it is.
			if at := slices.IndexFunc(all[i:], func(s *ccode.Statement) bool { return s.Function != nil }); at > 0 {
				impossible = cmp.Or(p.callOf(steps[i+at], all[i+at].Function).lack, impossible)
			}
			break
		}
		p.Number(orderFlush)
		read = append(read, result)
	}
	for _, s := range slices.Backward(p.slots) {
		item, count := s.Items()
		ending := p.byKey[key{end, item.Key()}]
		ends := ending != nil && ending.lack == "" && !s.unset
		if ends {
			p.Number(orderEnd, s.number, 0, p.item(sizeOf, item), count, ending.number)
		}
		if s.destroyed || p.isSpent(s) || ends && !item.HoldsPointer() {
			p.Number(orderForget, s.number)
		}
	}
	return read, impossible
}

// isSpent reports whether a pointer was handed on, and every one that has come of its kind was freed in the end.
func (p *plan) isSpent(s *slot) bool {
	kind := lists.Where(p.slots, func(other *slot) bool { return s.handedOn && other.Key() == s.Key() })
	return slices.ContainsFunc(kind, func(other *slot) bool { return other.destroyed }) &&
		!slices.ContainsFunc(kind, func(other *slot) bool { return !other.destroyed && !other.handedOn })
}

func (p *plan) step(step snippet.Step, s *ccode.Statement) reading[snippet.Result] {
	if s.Function != nil {
		return p.call(step, s)
	} else if s.Shown != nil {
		value := p.valueOf(p.variables[s.Shown], step.Read)
		return func(a *answers) (r snippet.Result) {
			if r.Value = value(a); a.dead {
				return snippet.Result{Skipped: true}
			}
			r.Returned = true
			return r
		}
	}
	for _, v := range s.Declares {
		var made *slot
		if item, _ := v.Type.Items(); v.Set || item.Kind != ccode.Pointer && item.IsPlain() && item.NeedsCPP() {
			made = p.literal(v.Value, v.Type)
			made.blank = !v.Set
		} else {
			made = p.newSlot(v.Type, absent)
		}
		made.closed, p.variables[v] = step.Ignore, made
	}
	return func(*answers) snippet.Result { return snippet.Result{} }
}

func (p *plan) item(work string, t *ccode.Type) int {
	it := p.byKey[key{work, t.Key()}]
	if it == nil {
		p.lack = cmp.Or(p.lack, fmt.Sprintf("no function that the assignment calls takes a %s like this", t))
		return 0
	}
	p.lack = cmp.Or(p.lack, it.lack)
	return it.number
}

// newSlot makes one, which is filled by the item of that number unless that is absent.
func (p *plan) newSlot(t *ccode.Type, filling int) *slot {
	item, count := t.Items()
	s := &slot{number: len(p.slots), Type: t, unset: filling == absent, length: absent, points: absent}
	if p.slots = append(p.slots, s); s.unset && p.high && !hasBytes(t) {
		filling = unsetHigh
	}
	p.Number(orderMake, p.item(sizeOf, item), count, filling)
	return s
}

func (p *plan) literal(v snippet.Value, t *ccode.Type) *slot {
	item, _ := t.Items()
	s := p.newSlot(t, p.item(fill, item))
	p.flatten(v, t)
	return s
}

// flatten writes all the items of an array, or else one value. What a value leaves out is zero.
func (p *plan) flatten(v snippet.Value, t *ccode.Type) {
	if t.Kind != ccode.Array {
		p.value(v, t)
		return
	}
	list, _ := v.(snippet.List)
	s, _ := v.(string)
	for i := range t.Length {
		switch {
		case i < len(list):
			p.flatten(list[i], t.Of)
		case i < len(s):
			p.flatten(s[i:i+1], t.Of)
		default:
			p.flatten(nil, t.Of)
		}
	}
}

// value writes what glue.fill reads.
func (p *plan) value(v snippet.Value, t *ccode.Type) {
	s, isText := v.(string)
	list, _ := v.(snippet.List)
	switch {
	case t.Kind == ccode.Enum:
		p.number(int64(t.Record.Constant(s)))
	case t.IsNumber():
		p.number(v)
	case t.Kind == ccode.Pointer && !isText:
		p.Number(absent)
	case t.IsText():
		for _, c := range list {
			s += c.(string)
		}
		p.Text(s)
	case t.Kind == ccode.Struct:
		o, _ := v.(snippet.Object)
		values := append(slices.Clip(o.Values), make([]snippet.Value, len(t.Record.Fields))...)
		for i, f := range t.Record.Fields {
			p.value(values[i], f.Type)
		}
	default:
		p.number(int64(len(list)))
		for _, item := range list {
			p.value(item, t.Of)
		}
	}
}

func (p *plan) number(v snippet.Value) {
	kind, bits := byte('i'), uint64(0)
	switch v := v.(type) {
	case bool:
		bits = map[bool]uint64{true: 1}[v]
	case string:
		if bits = uint64(v[0]); bits > math.MaxInt8 && charIsSigned {
			bits = uint64(int8(v[0]))
		}
	case int64:
		bits = uint64(v)
	case *big.Int:
		kind, bits = 'u', v.Uint64()
	case float64:
		kind, bits = 'd', math.Float64bits(v)
	}
	p.Message = binary.BigEndian.AppendUint64(append(p.Message, kind), bits)
}
