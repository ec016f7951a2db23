package caller

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/umpire/umpire/internal/lang/snippet/ccode"
	"github.com/umpire/umpire/internal/lists"
	"github.com/umpire/umpire/internal/source"
	"github.com/umpire/umpire/internal/text"
)

// The glue follows the student's macros and obeys the course's standard, so it is in C89 or C++11, and
// all its names start alike. It has nothing of the solution but the names and the types that a call shows.
const prelude = `#line 1 "umpire"
#ifdef __cplusplus
#include <exception>
struct umpire_place {};
inline void *operator new(__typeof__(sizeof 0), void *umpire_p, umpire_place) { return umpire_p; }
template <class umpire_t> auto umpire_make(umpire_t *umpire_p, long) -> decltype(void(umpire_t())) {
	::new (umpire_p, umpire_place()) umpire_t();
}
inline void umpire_make(void *, ...) {}
template <class umpire_t> void umpire_end(umpire_t *umpire_p) { umpire_p->~umpire_t(); }
#define UMPIRE_EXTERN extern "C"
#else
#define UMPIRE_EXTERN
#endif
UMPIRE_EXTERN long double umpire_number(void);
UMPIRE_EXTERN char *umpire_text(void);
UMPIRE_EXTERN long umpire_filler(const void *, long), umpire_put_count(long), umpire_caught(const char *);
UMPIRE_EXTERN void umpire_put_number(long double), umpire_put_text(const char *, long);
static void umpire_put_string(const char *umpire_s, long umpire_room) {
	long umpire_n = 0;
	while (umpire_s && umpire_n < umpire_room && umpire_s[umpire_n]) umpire_n++;
	umpire_put_text(umpire_s, umpire_n);
}
static void umpire_copy(char *umpire_to, long umpire_room, const char *umpire_s) {
	while (umpire_s && *umpire_s && --umpire_room > 0) *umpire_to++ = *umpire_s++;
}
#ifdef __EXCEPTIONS
#define UMPIRE_TRY(call) try { call; } \
	catch (const std::exception &umpire_e) { return umpire_caught(umpire_e.what()); } \
	catch (const char *umpire_s) { return umpire_caught(umpire_s); } catch (...) { return umpire_caught(0); }
#else
#define UMPIRE_TRY(call) call;
#endif
`

// The works that an item can do with a type.
const sizeOf, fill, show, end = "size", "fill", "show", "end"

func (it *item) signature() string {
	return fmt.Sprintf("long umpire_item_%d(void **umpire_a)", it.number)
}

// Glue returns the code that is to follow a host, or nil if it has no item.
func (b *Binding) Glue(h *Host) []byte {
	var code string
	for _, it := range lists.Where(b.items, func(it *item) bool { return it.host == h && it.lack == "" }) {
		code += fmt.Sprintf("#line 1 \"umpire-item-%d\"\nUMPIRE_EXTERN %s { %s return 0; }\n",
			it.number, it.signature(), it.code)
	}
	if code == "" {
		return nil
	}
	for _, header := range []string{"string", "vector"} {
		if strings.Contains(code, "std::"+header) && h.Language == source.CPP {
			code = "#include <" + header + ">\n" + code
		}
	}
	return []byte(prelude + code)
}

var refusedItem = text.Pattern(`(?m)^umpire-item-(\d+):\d+`)

// Drop gives up the items that a compiler has complained of, and reports whether there were any.
func (b *Binding) Drop(words string) (dropped bool) {
	for _, match := range refusedItem().FindAllStringSubmatch(words, -1) {
		if n, err := strconv.Atoi(match[1]); err == nil && n < len(b.items) && b.items[n].lack == "" {
			b.items[n].lack, dropped = b.items[n].unfit, true
		}
	}
	return dropped
}

// table is the code, in C or C++, that makes a program of some items. The linker leaves out the others.
func table(items []*item) []byte {
	var declarations, entries string
	next := 0
	for _, it := range lists.Where(items, func(it *item) bool { return it.lack == "" }) {
		declarations += it.signature() + ";\n"
		entries += strings.Repeat("0, ", it.number-next) + fmt.Sprintf("umpire_item_%d, ", it.number)
		next = it.number + 1
	}
	return fmt.Appendf(nil, "#ifdef __cplusplus\nextern \"C\" {\n#endif\n%slong (*umpire_items[])(void **) = {%s0};\n"+
		"#ifdef __cplusplus\n}\n#endif\n", declarations, entries)
}

var undefined = text.Pattern("undefined (?:reference to|symbol:) [`']?([^'\n]+)")

// Link makes the program, without the items that need what the submission does not define. It is given
// what links the units with some more code, and returns the linker's complaint, or "".
func (b *Binding) Link(link func(code []byte) (complaint string, err error)) error {
	complaint, err := link(table(b.items))
	if complaint == "" || err != nil {
		return err
	}
	if complaint, err = link(table(nil)); complaint != "" || err != nil {
		return err
	}
	calls, others := lists.Split(b.items, func(it *item) bool { return it.isCall })
	if complaint, err = link(table(others)); complaint != "" {
		calls = b.items
	}
	for i := 0; i < len(calls) && err == nil; i++ {
		if it := calls[i]; it.lack == "" {
			complaint, err = link(table([]*item{it}))
			it.lack = b.unlinked(complaint)
		}
	}
	if err == nil {
		_, err = link(table(b.items))
	}
	return err
}

func (b *Binding) unlinked(complaint string) string {
	if match := undefined().FindStringSubmatch(complaint); match != nil {
		name, _, _ := strings.Cut(match[1], "(")
		name, _, _ = strings.Cut(name, "[abi:")
		complaint = "the call needs " + text.Safe(name) + ", which is not defined"
		for _, h := range lists.Where(b.all, func(h *Host) bool { return h.Broken != "" }) {
			return complaint + " in any file that compiles; " + h.Broken
		}
	}
	return complaint
}

// addType adds the items of a type to a host that knows it.
func (b *Binding) addType(t *ccode.Type, h *Host, homes map[*ccode.Function]*Host) {
	for _, f := range b.wanted {
		uses := slices.ContainsFunc(f.Types(), func(u *ccode.Type) bool {
			return u.Any(func(part *ccode.Type) bool { return part.Key() == t.Key() })
		})
		if home := homes[f]; h == nil && uses && home != nil && home.Broken == "" {
			h = home
		}
	}
	if t.IsNumber() || t.Kind == ccode.Pointer || h == nil {
		h = b.common
	}
	g := glue{b, h}
	name := cmp.Or(g.spell(t), "void *")
	unfit := "the type " + t.Changeable().String() + " is not as the assignment describes it"
	add := func(work string, write func(x string, want, got *ccode.Type) string) {
		it := &item{host: h, unfit: unfit}
		if lack := g.lacks(t, work == fill || work == show); lack != "" {
			it.lack = lack
		} else {
			it.code = "typedef " + name + " umpire_t; " + write("(*(umpire_t *)umpire_a[0])", t, g.own(t))
		}
		b.add(key{work, t.Key()}, it)
	}
	add(sizeOf, func(string, *ccode.Type, *ccode.Type) string { return "return sizeof(umpire_t);" })
	if t.IsPlain() || t.Kind == ccode.Pointer {
		add(show, g.show)
		add(fill, func(x string, want, got *ccode.Type) string {
			if g.isPlus() {
				return "umpire_make(&" + x + ", 0L); " + g.fill(x, want, got)
			}
			return g.fill(x, want, got)
		})
	}
	if g.isPlus() && !isScalar(t) && t.Kind != ccode.Pointer {
		add(end, func(x string, _, _ *ccode.Type) string { return "umpire_end(&" + x + ");" })
	}
}
