package words

import (
	"bytes"
	"cmp"
	"debug/elf"
	"math"
	"slices"
	"strings"

	"golang.org/x/arch/x86/x86asm"

	"github.com/umpire/umpire/internal/lists"
	"github.com/umpire/umpire/internal/text"
)

// mostCode bounds the bytes of machine code that are read.
const mostCode = 2 << 20

// A literal is a run of printable bytes at an address.
type literal struct {
	address uint64
	text    string
}

func literals(data []byte, address uint64) (all []literal) {
	const shortest, mostLiterals = 2, 200_000
	from := 0
	for i := 0; i <= len(data) && len(all) < mostLiterals; i++ {
		if i < len(data) && data[i] >= ' ' && data[i] <= '~' {
			continue
		} else if i-from >= shortest {
			all = append(all, literal{address + uint64(from), string(data[from:i])})
		}
		from = i + 1
	}
	return all
}

// inExecutable reads the strings of any file. Of an ELF file for x86-64 it also reads the constants in the
// program's own functions, and prefers the strings near those that they use, since a runtime has thousands.
func inExecutable(data []byte) (w Words) {
	texts := func(all []literal) []string { return lists.Map(all, func(l literal) string { return l.text }) }
	file, err := elf.NewFile(bytes.NewReader(data))
	if err != nil {
		return Words{Texts: texts(lists.Where(literals(data, 0), func(l literal) bool { return len(l.text) > 2 }))}
	}
	contents := func(name string) (_ []byte, address uint64) {
		s := file.Section(name)
		if s == nil || s.Offset > uint64(len(data)) {
			return nil, 0
		}
		return data[s.Offset:][:min(s.FileSize, uint64(len(data))-s.Offset)], s.Addr
	}
	constants, start := contents(".rodata")
	r := &disassembler{constants: [2]uint64{start, start + uint64(len(constants))}}
	if code, address := contents(".text"); file.Machine == elf.EM_X86_64 {
		for _, f := range ownFunctions(file, address, uint64(len(code))) {
			r.read(code[f.Value-address:][:f.Size], f.Value)
		}
	}
	slices.Sort(r.used)
	distance := func(l literal) uint64 {
		at, _ := slices.BinarySearch(r.used, l.address)
		nearest := uint64(math.MaxUint64)
		for _, used := range r.used[max(at-1, 0):min(at+1, len(r.used))] {
			nearest = min(nearest, max(used, l.address)-min(used, l.address))
		}
		return nearest
	}
	const far = 512
	all := lists.Without(literals(constants, start), func(l literal) bool { return bookkeeping().MatchString(l.text) })
	all = lists.Prefer(all, func(l literal) bool { return distance(l) < far })
	slices.SortStableFunc(all, func(a, b literal) int { return cmp.Compare(distance(a), distance(b)) })
	return Words{slices.Concat(r.Texts, texts(all)), slices.Concat(r.Numbers, r.loaded)}
}

var (
	// borrowed matches the functions of the C, C++ and Rust libraries and of AFL++.
	borrowed = text.Pattern(`^_(?:_|start$|Unwind|Z.{0,6}(?:St|Sa|\d+__|3std|4core|5alloc))|^(?:asan|sancov)\.|` +
		`^(?:de)?register_tm|^(?:at_exit|area_is_valid|send_forkserver_error|write_error\w*)$`)
	sanitizer = text.Pattern(`__(?:asan|lsan|ubsan|sanitizer|intercept)`)
	// bookkeeping matches the strings that a compiler adds of its own.
	bookkeeping = text.Pattern(`^\*?\.LC\d|^\.str|^_*AFL_|^__|\.(?:c|cc|cpp|h)$`)
)

// ownFunctions lie within the code. Without symbols, that is all one function.
func ownFunctions(file *elf.File, address, size uint64) (own []elf.Symbol) {
	symbols, _ := file.Symbols()
	symbols = lists.Where(symbols, func(s elf.Symbol) bool {
		within := s.Value >= address && s.Size <= size && s.Value-address <= size-s.Size
		return within && elf.ST_TYPE(s.Info) == elf.STT_FUNC
	})
	if len(symbols) == 0 {
		return []elf.Symbol{{Value: address, Size: min(size, mostCode)}}
	}
	slices.SortStableFunc(symbols, func(a, b elf.Symbol) int { return cmp.Compare(a.Value, b.Value) })
	// A sanitizer's functions may have any name, but lie among those whose names show it.
	const longestGap = 20
	var gap []elf.Symbol
	inside, isMain := false, func(s elf.Symbol) bool { return s.Name == "main" }
	for _, s := range symbols {
		if !sanitizer().MatchString(s.Name) {
			gap = append(gap, s)
			continue
		}
		if !inside || len(gap) > longestGap || slices.ContainsFunc(gap, isMain) {
			own = append(own, gap...)
		}
		gap, inside = nil, true
	}
	own = lists.Without(append(own, gap...), func(s elf.Symbol) bool { return borrowed().MatchString(s.Name) })
	if file.Section(".gopclntab") != nil {
		own = lists.Where(own, func(s elf.Symbol) bool { return strings.HasPrefix(s.Name, "main.") })
	}
	var total uint64
	return lists.Where(own, func(s elf.Symbol) bool { total += s.Size; return total <= mostCode })
}

type disassembler struct {
	Words
	// constants are the first address of the data, and the one after it. Used are those in between that the code names.
	constants [2]uint64
	used      []uint64
	// loaded are numbers that are not compared on the spot.
	loaded []int64
}

func (d *disassembler) read(code []byte, address uint64) {
	for len(code) > 0 {
		in, err := x86asm.Decode(code, 64)
		size := max(lists.Either(err == nil, in.Len, 1), 1)
		code, address = code[size:], address+uint64(size)
		for _, arg := range in.Args {
			switch arg := arg.(type) {
			case x86asm.Imm:
				d.immediate(in, int64(arg))
			case x86asm.Mem:
				offset := int64(int32(arg.Disp))
				if arg.Base == x86asm.RIP {
					d.uses(address + uint64(offset))
				} else if in.Op == x86asm.LEA && offset < -0xff && arg.Base != x86asm.RBP {
					d.addNumber(-offset) // which is how a range is checked
				}
			}
		}
	}
}

func (d *disassembler) uses(address uint64) bool {
	within := address >= d.constants[0] && address < d.constants[1]
	if within {
		d.used = append(d.used, address)
	}
	return within
}

func (d *disassembler) immediate(in x86asm.Inst, n int64) {
	switch {
	case d.uses(uint64(n)) && in.Op == x86asm.MOV, in.Args[0] == x86asm.RSP:
	case in.Op == x86asm.CMP, in.Op == x86asm.XOR, in.Op == x86asm.SUB:
		d.addNumber(n)
	case in.Op == x86asm.MOV && n>>32 > 0 && n&0xffff00 != 0: // too wide to be compared on the spot
		d.addNumber(n)
	case in.Op == x86asm.ADD && n < -0xff:
		d.addNumber(-n)
	case in.Op == x86asm.MOV && n > 0xff && n < 1<<22: // and so no address
		d.loaded = append(d.loaded, n)
	}
}
