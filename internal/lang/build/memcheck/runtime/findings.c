/* Linked into every checked program, with leaks.c after it. It turns what the sanitizers find into lines
 * on standard error, which package memcheck reads:
 *
 *     SEAL KIND NUMBER FRAME...
 *
 * A FRAME is MODULE+OFFSET, the innermost first. Nothing here needs /proc or ptrace. It calls few
 * functions of the C library, since students give their own the same names. */
#define _GNU_SOURCE
#include <dlfcn.h>
#include <elf.h>
#include <fcntl.h>
#include <link.h>
#include <pthread.h>
#include <sys/auxv.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <unistd.h>
#include <unwind.h>

typedef unsigned long word;

const char *__asan_get_report_description(void);
word __asan_get_report_address(void);
int __asan_get_report_access_type(void);
void __asan_unpoison_memory_region(word, word);
void __ubsan_get_current_report_data(const char **, const char **, const char **, unsigned *, unsigned *, char **);

/* A list in the environment would be read from /proc. Unset memory has the plain build's byte. */
const char *__asan_default_options(void) {
	return "detect_leaks=0:symbolize=0:abort_on_error=1:allocator_may_return_null=1:handle_sigfpe=0:"
	       "detect_odr_violation=0:verify_asan_link_order=0:quarantine_size_mb=32:"
	       "detect_stack_use_after_return=1:max_uar_stack_size_log=16:malloc_fill_byte=90:max_malloc_fill_size=65536";
}

enum { DEPTH = 30 };

/* A rough trace follows frame pointers, and so may skip a frame after one of a library. */
struct trace {
	word length, rough, frames[DEPTH];
};

static _Unwind_Reason_Code add_frame(struct _Unwind_Context *context, void *data) {
	struct trace *t = data;
	int at_fault = 0;
	word address = _Unwind_GetIPInfo(context, &at_fault);
	t->frames[t->length++] = address - !at_fault; /* a return address may belong to the next line */
	return t->length < DEPTH ? _URC_NO_REASON : _URC_END_OF_STACK;
}

static int output = 2; /* a copy, as the program may close or reopen its own */
static char line[4096];
static word line_length;

static void put(const char *text) {
	while (*text && line_length < sizeof line - 1) line[line_length++] = *text++;
}

static void put_number(word n) {
	if (n >= 16) put_number(n / 16);
	put((char[]){"0123456789abcdef"[n % 16], 0});
}

static void put_frame(word address) {
	Dl_info info;
	struct link_map *module;
	const char *path = "";
	if (dladdr1((void *)address, &info, (void **)&module, RTLD_DL_LINKMAP)) {
		path = *module->l_name ? module->l_name : (const char *)getauxval(AT_EXECFN);
		address -= module->l_addr;
	}
	for (const char *c = path; *c; c++)
		if (*c == '/' || *c == ' ') path = c + 1;
	put(" "), put(path), put("+"), put_number(address);
}

static void tell(const char *kind, word number, const struct trace *t) {
	put("\n" SEAL " "), put(kind), put(" "), put_number(number), put(t->rough ? " rough" : "");
	for (word i = 0; i < t->length; i++) put_frame(t->frames[i]);
	line[line_length++] = '\n';
	syscall(SYS_write, output, line, line_length);
	line_length = 0;
}

static void tell_of_free(word address);
static __thread int busy; /* so that our own work is not recorded */

/* stop tells of the error before it looks for the place, since unwinding a wrecked stack can crash. */
static _Noreturn void stop(const char *kind, word writes, word address) {
	static char stopping;
	while (__atomic_test_and_set(&stopping, __ATOMIC_ACQUIRE)) syscall(SYS_sched_yield);
	struct trace t = {0};
	busy = 1;
	tell(kind, writes, &t);
	_Unwind_Backtrace(add_frame, &t);
	tell("at", 0, &t);
	if (address) tell_of_free(address);
	for (;;) syscall(SYS_exit_group, 1);
}

/* Both sanitizers call these before they print anything. */
void __asan_on_error(void) {
	stop(__asan_get_report_description(), __asan_get_report_access_type(), __asan_get_report_address());
}

void __ubsan_on_report(void) {
	const char *kind, *message, *file;
	unsigned row, column;
	char *address;
	__ubsan_get_current_report_data(&kind, &message, &file, &row, &column, &address);
	stop(kind, 0, 0);
}

static int starts_with(const char *text, const char *start) {
	while (*start && *text == *start) text++, start++;
	return !*start;
}

/* What libstdc++ calls when a precondition is broken, from GCC 12 on and before it. */
void _ZSt21__glibcxx_assert_failPKciS0_S0_(const char *file, int row, const char *function, const char *demand) {
	if (starts_with(demand, "__n < ") || starts_with(demand, "__pos <")) stop("out-of-bounds-element", 0, 0);
	stop(starts_with(demand, "!this->empty") || starts_with(demand, "!empty") ? "empty" : "precondition", 0, 0);
}
void _ZSt20__replacement_assertPKciS0_S0_(const char *, int, const char *, const char *)
	__attribute__((alias("_ZSt21__glibcxx_assert_failPKciS0_S0_")));

/* The sanitizer's new and new[] end the program where the real ones throw std::bad_alloc. */
#define THROWING(name) \
	__attribute__((weak)) void *__real_##name(word), *name##RKSt9nothrow_t(word, const void *); \
	void *__wrap_##name(word size) { \
		if (size < 1ul << 30) return __real_##name(size); \
		void *block = name##RKSt9nothrow_t(size, ""); \
		if (!block) _ZSt17__throw_bad_allocv(); \
		return block; \
	}
__attribute__((weak)) void _ZSt17__throw_bad_allocv(void);
THROWING(_Znwm)
THROWING(_Znam)

static word stack_bottom, stack_top; /* of the main thread */

static int on_main_stack(word address) { return stack_bottom <= address && address < stack_top; }

/* Before a throw or a longjmp the sanitizer clears its marks on the stack, but gives up on a deep one. */
void __real___asan_handle_no_return(void);
void __wrap___asan_handle_no_return(void) {
	word here = (word)__builtin_frame_address(0);
	if (on_main_stack(here) && stack_top - here > 32 << 20) __asan_unpoison_memory_region(here, stack_top - here);
	__real___asan_handle_no_return();
}

void __asan_init(void), __sanitizer_start_switch_fiber(void **, word, word);
void __sanitizer_finish_switch_fiber(void *, void *, void *);
extern int __asan_option_detect_stack_use_after_return;
static void watch_for_leaks(char **arguments, char **environment);

static void start(int count, char **arguments, char **environment) {
	__asan_init();
	long copy = syscall(SYS_fcntl, 2, F_DUPFD_CLOEXEC, 1000);
	if (copy >= 0) output = copy;

	/* Without /proc the sanitizer cannot find the stack. It is told as if of a coroutine's. */
	struct rlimit64 limit;
	void *saved;
	syscall(SYS_prlimit64, 0, RLIMIT_STACK, 0, &limit);
	stack_top = ((word)arguments + 4095) & ~4095ul;
	stack_bottom = stack_top - (limit.rlim_cur < 1ul << 30 ? limit.rlim_cur & ~4095ul : 1ul << 30);
	__sanitizer_start_switch_fiber(&saved, stack_bottom, stack_top - stack_bottom);
	__sanitizer_finish_switch_fiber(saved, 0, 0);

	/* Watching the variables of functions that have returned makes deep recursion very slow. */
	for (char **variable = environment; *variable; variable++)
		if (starts_with(*variable, "UMPIRE_HEAVY_CASE=")) __asan_option_detect_stack_use_after_return = 0;
	watch_for_leaks(arguments, environment);
}

/* This comes before the constructors of every library. */
__attribute__((used, section(".preinit_array"))) static void (*const starter)(int, char **, char **) = start;
