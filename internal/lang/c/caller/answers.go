package caller

import (
	"bytes"
	"encoding/binary"
	"math"
	"math/big"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/umpire/umpire/internal/lang/snippet"
	"github.com/umpire/umpire/internal/lang/snippet/ccode"
	"github.com/umpire/umpire/internal/source"
	"github.com/umpire/umpire/internal/text"
)

// answers reads a run's output. It believes nothing, and gives zeros once it is short.
type answers struct {
	mark, output, frame []byte
	// printed is what has been passed between frames.
	printed []byte
	short   bool
	// dead says that the last list was of a slot that was never made.
	dead bool
	// doing is set while the answers are about something after the call itself.
	doing string
}

func (a *answers) take(n int) []byte {
	var data []byte
	for n > len(a.frame)+len(data) && !a.short {
		printed, rest, _ := bytes.Cut(a.output, a.mark)
		if a.short = len(rest) < 4 || int(binary.BigEndian.Uint32(rest)) > len(rest)-4; !a.short {
			size := 4 + int(binary.BigEndian.Uint32(rest))
			data, a.printed = append(data, a.frame...), append(a.printed, printed...)
			a.frame, a.output = rest[4:size], rest[size:]
		}
	}
	if a.short {
		return make([]byte, min(n, 8))
	}
	rest := a.frame[:n-len(data)]
	if a.frame = a.frame[len(rest):]; data == nil {
		return rest
	}
	return append(data, rest...)
}

func (a *answers) count() int { return int(int32(binary.BigEndian.Uint32(a.take(4)))) }

// outcome reads how a call has ended.
func (a *answers) outcome() (r snippet.Result) {
	const threw, skipped = 1, 2
	status := a.take(1)[0]
	r.Printed, r.Skipped, a.printed = decode(a.printed), status == skipped, nil
	if status != threw {
		return r
	}
	message, _ := a.text().(string)
	r.Thrown = &snippet.Exception{Message: message}
	for name, _ := a.text().(string); name != ""; name, _ = a.text().(string) {
		r.Thrown.Classes = append(r.Thrown.Classes, demangle(name))
	}
	a.short = a.short || r.Thrown.Classes == nil
	return r
}

var mangled = text.Pattern(`^\*?(?:N?(?:St|Ss)?)(\d+)`)

// demangle returns the simple name of an exception's type.
func demangle(name string) string {
	simple := map[string]string{"i": "int", "PKc": "text", "Pc": "text"}[name]
	for m := mangled().FindStringSubmatch(name); m != nil; m = mangled().FindStringSubmatch(name) {
		size, _ := strconv.Atoi(m[1])
		name = name[len(m[0]):]
		simple, name = name[:min(size, len(name))], name[min(size, len(name)):]
	}
	if simple == "basic_string" {
		return "text"
	} else if !source.IsName(simple) {
		return map[bool]string{true: "pointer", false: "value"}[strings.HasPrefix(name, "P")]
	}
	return simple
}

// decode takes each byte that is no part of a character for the character of that number.
func decode(data []byte) string {
	var b strings.Builder
	for len(data) > 0 {
		r, size := utf8.DecodeRune(data)
		if size == 1 {
			r = rune(data[0])
		}
		b.WriteRune(r)
		data = data[size:]
	}
	return b.String()
}

func (a *answers) text() snippet.Value {
	if n := a.count(); n >= 0 {
		return decode(a.take(n))
	} else if n == absent {
		return nil
	}
	return snippet.TooLarge{}
}

// list reads a count, and that many values. In memory that we left unset, a single byte may be so too.
func (a *answers) list(t *ccode.Type, unset bool) snippet.Value {
	n := a.count()
	if a.dead = n == dead; n < dead {
		return snippet.TooLarge{}
	} else if n < 0 {
		return nil
	}
	list := snippet.List{}
	for ; n > 0 && !a.short && t != nil; n-- {
		list = append(list, a.value(t, unset))
	}
	return list
}

// value reads what glue.show writes.
func (a *answers) value(t *ccode.Type, unset bool) snippet.Value {
	switch {
	case t.Kind == ccode.Struct:
		return a.object(t.Record)
	case t.Kind == ccode.Vector:
		return a.list(t.Of, false)
	case t.Kind == ccode.Array && !t.IsText():
		return trimmed(a.list(t.Of, true))
	}
	filler := a.take(1)[0] != 0
	if t.IsText() && filler {
		return snippet.Unset{}
	} else if t.IsText() {
		return a.text()
	}
	if n := a.number(t); !filler || !unset {
		return n
	}
	return snippet.Unset{}
}

// object leaves out the items of an array that come after a count of them.
func (a *answers) object(r *ccode.Record) snippet.Value {
	o := snippet.Object{Class: r.Name}
	var arrays, counts []int
	for i, f := range r.Fields {
		o.Getters, o.Values = append(o.Getters, f.Name), append(o.Values, a.value(f.Type, true))
		if f.Type.Kind == ccode.Array && !f.Type.IsText() {
			arrays = append(arrays, i)
		} else if f.Type.Kind == ccode.Integer && ccode.IsCount(f.Name) {
			counts = append(counts, i)
		}
	}
	if len(arrays) == 1 && len(counts) == 1 {
		if n, ok := o.Values[counts[0]].(int64); ok && n >= 0 {
			o.Values[arrays[0]] = shortened(o.Values[arrays[0]], int(n))
		}
	}
	return o
}

func (a *answers) number(t *ccode.Type) snippet.Value {
	kind, bits := a.take(1)[0], binary.BigEndian.Uint64(a.take(8))
	n, x := int64(bits), float64(int64(bits))
	switch kind {
	case 'd':
		x = math.Float64frombits(bits)
	case 'u':
		x = float64(bits)
	}
	switch {
	case t.Basic == "float":
		x, _ = strconv.ParseFloat(strconv.FormatFloat(x, 'g', -1, 32), 64)
		return x
	case t.Kind == ccode.Real || kind == 'd':
		return x
	case t.Kind == ccode.Bool:
		return n != 0
	case t.Kind == ccode.Char:
		return string(rune(byte(n)))
	case t.Kind == ccode.Enum && n >= 0 && n < int64(len(t.Record.Constants)):
		return ccode.Simple(t.Record.Constants[n])
	case t.Kind == ccode.Enum:
		return "no constant of " + t.Record.Name
	case kind == 'u':
		return new(big.Int).SetUint64(bits)
	}
	return n
}

// shaped makes a value of a type from all its items. An array of characters is a string if it has an end.
func shaped(items snippet.List, t *ccode.Type) snippet.Value {
	if t.Kind != ccode.Array {
		return items[0]
	}
	if end := slices.Index(items, snippet.Value("\x00")); t.IsText() && end >= 0 {
		data := bytes.Repeat([]byte{unsetByte}, end)
		for i, c := range items[:end] {
			if s, isSet := c.(string); isSet {
				data[i] = byte([]rune(s)[0])
			}
		}
		return decode(data)
	}
	rows := make(snippet.List, t.Length)
	for i := range rows {
		size := len(items) / t.Length
		rows[i] = shaped(items[i*size:(i+1)*size], t.Of)
	}
	return trimmed(rows)
}

// unsetByte is as in runtime/driver.c.
const unsetByte = 0xa5

func isUnset(v snippet.Value) bool {
	isSet := func(v snippet.Value) bool { return !isUnset(v) }
	switch v := v.(type) {
	case snippet.List:
		return len(v) > 0 && !slices.ContainsFunc(v, isSet)
	case snippet.Object:
		return len(v.Values) > 0 && !slices.ContainsFunc(v.Values, isSet)
	}
	return v == snippet.Unset{}
}

// trimmed puts one Unset in place of all the unset items at the end of a list.
func trimmed(v snippet.Value) snippet.Value {
	list, _ := v.(snippet.List)
	end := len(list)
	for end > 0 && isUnset(list[end-1]) {
		end--
	}
	if end == len(list) {
		return v
	}
	return append(list[:end], snippet.Unset{})
}

// shortened keeps the first items of a list, unless their number is absent.
func shortened(v snippet.Value, n int) snippet.Value {
	if list, ok := v.(snippet.List); ok && n != absent {
		return list[:min(n, len(list))]
	}
	return v
}
