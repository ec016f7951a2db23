// Package classfile reads what a Java class declares and refers to, and redirects its calls.
package classfile

import (
	"encoding/binary"
	"errors"
	"math"
	"slices"
)

// ErrMalformed is returned for anything but a class file of a known form.
var ErrMalformed = errors.New("not a valid class file: compile it again")

// A Class is a class file. Class names have slashes, as in "java/lang/System".
type Class struct {
	Name string
	// Interface says that it is one.
	Interface bool
	// Supers are the superclass and the interfaces.
	Supers          []string
	Fields, Methods []Member
	// Refs are the fields and methods that the code uses.
	Refs []Ref
	// Strings are the string constants.
	Strings []string

	data            []byte
	pool            []constant
	poolSize, after int // the number of slots in the constant pool, and its end in data
}

// A Member is a declared field or method.
type Member struct {
	Name, Type    string
	Static, Final bool

	offset int // of its flags
	// code is a method's bytecode, and fixed says that a field's value is a constant.
	code  []byte
	fixed bool
}

// A Ref names a field or a method. Owner may have inherited it.
type Ref struct {
	Owner, Name, Type string

	offset int // of the owner's index
}

const (
	tagText      = 1
	tagLong      = 5
	tagDouble    = 6
	tagClass     = 7
	tagString    = 8
	tagField     = 9
	tagMethod    = 10
	tagInterface = 11
	tagNameType  = 12

	poolSizeOffset = 8

	isStatic, isFinal, isInterface = 0x8, 0x10, 0x200
)

// A constant is a slot of the pool.
type constant struct {
	tag    byte
	offset int
	body   []byte
	text   string
}

// A reader yields zeros once it has failed.
type reader struct {
	data   []byte
	offset int
	pool   []constant
	failed bool
}

// Parse reads a class file, which it keeps and never changes.
func Parse(data []byte) (*Class, error) {
	r := &reader{data: data}
	if r.number(4) != 0xCAFEBABE {
		return nil, ErrMalformed
	}
	r.take(4)
	r.readPool()
	c := &Class{data: data, pool: r.pool, poolSize: len(r.pool), after: r.offset}
	c.Interface = r.number(2)&isInterface != 0
	c.Name = r.className(r.number(2))
	if super := r.number(2); super != 0 {
		c.Supers = append(c.Supers, r.className(super))
	}
	for n := r.number(2); n > 0 && !r.failed; n-- {
		c.Supers = append(c.Supers, r.className(r.number(2)))
	}
	c.Fields = r.members()
	c.Methods = r.members()
	for _, k := range r.pool {
		switch k.tag {
		case tagString:
			c.Strings = append(c.Strings, r.text(index(k.body, 0)))
		case tagField, tagMethod, tagInterface:
			nameType := r.constant(index(k.body, 1), tagNameType).body
			c.Refs = append(c.Refs, Ref{
				Owner: r.className(index(k.body, 0)),
				Name:  r.text(index(nameType, 0)), Type: r.text(index(nameType, 1)), offset: k.offset,
			})
		}
	}
	if r.failed {
		return nil, ErrMalformed
	}
	return c, nil
}

// Retarget returns the class file with each use of from's member, method references
// included, going to the class owner instead. It fails if the constant pool is full.
func (c *Class) Retarget(from Ref, owner string) (data []byte, ok bool) {
	for _, ref := range c.Refs {
		from.offset = ref.offset
		if ref != from {
			continue
		}
		if c.poolSize+2 > math.MaxUint16 {
			return nil, false
		}
		if data == nil {
			added := binary.BigEndian.AppendUint16([]byte{tagText}, uint16(len(owner)))
			added = binary.BigEndian.AppendUint16(append(append(added, owner...), tagClass), uint16(c.poolSize))
			data = slices.Concat(c.data[:c.after], added, c.data[c.after:])
			binary.BigEndian.PutUint16(data[poolSizeOffset:], uint16(c.poolSize+2))
		}
		binary.BigEndian.PutUint16(data[ref.offset:], uint16(c.poolSize+1))
	}
	if data == nil {
		return c.data, true
	}
	return data, true
}

func (r *reader) readPool() {
	r.pool = make([]constant, r.number(2))
	for i := 1; i < len(r.pool) && !r.failed; i++ {
		k := constant{tag: byte(r.number(1)), offset: r.offset}
		switch k.tag {
		case tagText:
			k.text = string(r.take(r.number(2)))
		case tagClass, tagString, 16, 19, 20: // method type, module, package
			k.body = r.take(2)
		case 15: // method handle
			k.body = r.take(3)
		case 3, 4, tagField, tagMethod, tagInterface, tagNameType, 17, 18: // int, float, dynamic
			k.body = r.take(4)
		case tagLong, tagDouble:
			r.take(8)
			i++ // these take two slots, which must both be in the pool
			r.failed = r.failed || i == len(r.pool)
			continue
		default:
			r.failed = true
		}
		r.pool[i] = k
	}
}

func (r *reader) members() (all []Member) {
	for n := r.number(2); n > 0 && !r.failed; n-- {
		m := Member{offset: r.offset}
		flags := r.number(2)
		m.Name, m.Type = r.text(r.number(2)), r.text(r.number(2))
		m.Static, m.Final = flags&isStatic != 0, flags&isFinal != 0
		for attributes := r.number(2); attributes > 0 && !r.failed; attributes-- {
			name, body := r.text(r.number(2)), &reader{}
			body.data = r.take(r.number(4))
			if m.fixed = m.fixed || name == "ConstantValue"; name == "Code" {
				body.take(4)
				m.code = body.take(body.number(4))
			}
		}
		all = append(all, m)
	}
	return all
}

func (r *reader) take(n int64) []byte {
	r.failed = r.failed || n > int64(len(r.data)-r.offset)
	if r.failed {
		return nil
	}
	r.offset += int(n)
	return r.data[r.offset-int(n) : r.offset]
}

func (r *reader) number(size int64) (n int64) {
	for _, b := range r.take(size) {
		n = n<<8 | int64(b)
	}
	return n
}

func (r *reader) constant(i int64, tag byte) constant {
	if i >= int64(len(r.pool)) || r.pool[i].tag != tag {
		r.failed = true
		return constant{}
	}
	return r.pool[i]
}

func (r *reader) text(i int64) string { return r.constant(i, tagText).text }

func (r *reader) className(i int64) string { return r.text(index(r.constant(i, tagClass).body, 0)) }

// index returns the nth pool index in the body of a constant.
func index(body []byte, n int) int64 {
	if len(body) < 2*n+2 {
		return 0
	}
	return int64(binary.BigEndian.Uint16(body[2*n:]))
}
