package classfile

import (
	"encoding/binary"
	"math"
	"slices"
)

// Initialiser is the name of the method that sets a class's static fields.
const Initialiser = "<clinit>"

// Uses returns the fields and methods that a method's code uses. It is not ok if that has a switch, a lambda or
// another rare instruction.
func (c *Class) Uses(m Member) (refs []Ref, ok bool) {
	const getStatic, invokeInterface = 0xb2, 0xb9
	for code := m.code; len(code) > 0; {
		op, size := code[0], sizeOf(code[0])
		if size == 0 || size > len(code) {
			return nil, false
		}
		if getStatic <= op && op <= invokeInterface {
			at := slices.IndexFunc(c.Refs, func(ref Ref) bool {
				slot := index(code[1:], 0)
				return slot < int64(len(c.pool)) && ref.offset == c.pool[slot].offset
			})
			if at < 0 {
				return nil, false
			}
			refs = append(refs, c.Refs[at])
		}
		code = code[size:]
	}
	return refs, true
}

// sizeOf is the length of an instruction, or 0 for one that Uses does not read.
func sizeOf(op byte) int {
	switch {
	case op == 0x10, op == 0x12, 0x15 <= op && op <= 0x19, 0x36 <= op && op <= 0x3a, op == 0xbc:
		return 2 // bipush, ldc, loads, stores, newarray
	case op == 0x11, op == 0x13, op == 0x14, op == 0x84, 0x99 <= op && op <= 0xa7, op == 0xc6, op == 0xc7:
		return 3 // sipush, wide ldc, iinc, jumps
	case 0xb2 <= op && op <= 0xb8, op == 0xbb, op == 0xbd, op == 0xc0, op == 0xc1:
		return 3 // fields, calls, new, anewarray, casts
	case op == 0xc5: // multianewarray
		return 4
	case op == 0xb9: // invokeinterface
		return 5
	case op <= 0x98, op == 0xb1, op == 0xbe: // the stack, arrays, arithmetic, return, arraylength
		return 1
	}
	return 0
}

// Reopen returns the class file with its initialiser as an ordinary method of another name, which may set every
// static field again. It fails if the constant pool is full.
func (c *Class) Reopen(name string) (data []byte, ok bool) {
	added := append(binary.BigEndian.AppendUint16([]byte{tagText}, uint16(len(name))), name...)
	data = slices.Concat(c.data[:c.after], added, c.data[c.after:])
	binary.BigEndian.PutUint16(data[poolSizeOffset:], uint16(c.poolSize+1))
	for _, f := range c.Fields {
		if f.Static && !f.fixed {
			data[len(added)+f.offset+1] &^= isFinal
		}
	}
	for _, m := range c.Methods {
		if m.Name == Initialiser {
			binary.BigEndian.PutUint16(data[len(added)+m.offset+2:], uint16(c.poolSize))
		}
	}
	return data, c.poolSize < math.MaxUint16
}
