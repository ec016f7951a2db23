package c

import (
	"fmt"
	"runtime"
	"strconv"
	"strings"

	"github.com/umpire/umpire/internal/text"
)

// Memory that a C or C++ program has not set holds the byte 0x5A, so that reading it gives
// the same result every time. That makes a large positive number, which spoils a sum and a
// maximum alike. The compilers' own patterns are negative, differ, and need a recent version.

// varied returns a filler's code for a lang.Request's Vary. Zero is the other byte, since it
// differs from ours as a number, as a truth value and as the end of a string.
func varied(filler string, vary int) string {
	if vary == 0 {
		return filler
	}
	return strings.ReplaceAll(filler, "5a", "00")
}

// fillsStack says whether we can rewrite this machine's assembly code.
const fillsStack = runtime.GOOS == "linux" && runtime.GOARCH == "amd64"

// plainStack makes a function claim all its room by lowering the stack pointer, on any distribution.
var plainStack = []string{"-mno-red-zone", "-fno-stack-clash-protection", "-fno-stack-protector"}

// lowering matches those instructions. The last form is Clang's for an array of variable length.
var lowering = text.Pattern(`(?m)^\tsubq\t(\$\d+|%r\w+), %rsp\b.*$|^\taddq\t\$-(128), %rsp$|` +
	`^\tsubq\t(%r\w+), %r\w+\n(?:\tmovq\t.*Spill\n)*\tmovq\t%r\w+, %rsp$`)

// stackFiller takes a size on the stack, and changes no register. Of a large frame it fills
// 64 KiB at each end, so that a roomy buffer costs little time and memory.
const stackFiller = `
	.text
.Lumpire_word:
	.quad	0x5a5a5a5a5a5a5a5a
.Lumpire_fill:
	pushq	%rax
	pushq	%rcx
	pushq	%rdi
	movb	$0x5a, %al
	movq	32(%rsp), %rcx
	cmpq	$65536, %rcx
	jbe	1f
	leaq	40-65536(%rsp,%rcx), %rdi
	movl	$65536, %ecx
	rep stosb
	movl	$65536, %ecx
1:	leaq	40(%rsp), %rdi
	rep stosb
	popq	%rdi
	popq	%rcx
	popq	%rax
	ret	$8
`

// fillStack makes x86-64 assembly code fill the room that it claims on the stack.
func fillStack(assembly []byte, vary int) []byte {
	filled := lowering().ReplaceAllFunc(assembly, func(instruction []byte) []byte {
		parts := lowering().FindSubmatch(instruction)
		amount := string(parts[1]) + string(parts[3])
		if len(parts[2]) > 0 {
			amount = "$" + string(parts[2])
		}
		if size, err := strconv.Atoi(amount[1:]); err == nil && size <= 256 && size%8 == 0 { // quicker than a call
			return fmt.Appendf(nil, "\t.rept %d\n\tpushq\t.Lumpire_word(%%rip)\n\t.endr", size/8)
		}
		return fmt.Appendf(nil, "%s\n\tpushq\t%s\n\tcall\t.Lumpire_fill", instruction, amount)
	})
	return append(filled, varied(stackFiller, vary)...)
}

// heapFiller is linked in with heapWraps. The C library's own way to fill blocks also spoils
// freed ones and touches all of a huge one, which breaks programs that work at home.
const heapFiller = `
typedef __SIZE_TYPE__ size;
#ifdef __cplusplus
extern "C" {
#endif
void *__real_malloc(size), *__real_realloc(void *, size), *__real__Znwm(size), *__real__Znam(size);
size malloc_usable_size(void *);
int __real_main(int, char **, char **);

static void *fill(void *block, size from) {
	size to = malloc_usable_size(block);
	if (from < to) __builtin_memset((char *)block + from, 0x5a, to - from < 65536 ? to - from : 65536);
	return block;
}
void *__wrap_malloc(size n) { return fill(__real_malloc(n), 0); }
void *__wrap_realloc(void *old, size n) {
	size kept = malloc_usable_size(old);
	return fill(__real_realloc(old, n), kept);
}
#ifdef __cplusplus
void *__wrap__Znwm(size n) { return __builtin_memset(__real__Znwm(n), 0x5a, n < 65536 ? n : 65536); }
void *__wrap__Znam(size n) { return __builtin_memset(__real__Znam(n), 0x5a, n < 65536 ? n : 65536); }
#endif

/* The addresses of variables must not depend on the length of the environment. */
int __wrap_main(int count, char **arguments, char **environment) {
	char *volatile gap = (char *)__builtin_alloca((size)&count & 0xfff0);
	return __real_main(count, arguments, environment);
}
#ifdef __cplusplus
}
#endif
`

// The mangled names are those of new and new[].
const heapWraps = "-Wl,--wrap=malloc,--wrap=realloc,--wrap=_Znwm,--wrap=_Znam,--wrap=main"
