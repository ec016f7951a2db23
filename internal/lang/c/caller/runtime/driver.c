/* The main program of a submission whose functions are called. It knows no type: it follows the orders of
 * plan.go, and leaves all else to the items that glue.go has written.
 *
 * Standard input has the orders. The answers go to standard output in frames, between what the student's
 * code prints. A frame is the request's mark, a length and that many bytes.
 *
 * With an argument it is a fork server. A request on descriptor 3 is then a length and the orders, and
 * a reply on 4 is the status of a fork that has followed them, a length and its output.
 *
 * It calls few functions of the C library, since students give their own the same names. */
#define _GNU_SOURCE
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <unistd.h>

typedef long item(void **);
extern item *const umpire_items[];

enum { RETURNED, THREW, SKIPPED };
enum { ABSENT = -1, DEAD = -2, TOO_LARGE = -3, UNSET_HIGH = -2 };
enum { MARK = 12, MOST = 1000000, MARGIN = 256, UNSET = 0xa5, UNSET_BY_PROGRAM = 0x5a };

static void transfer(long call, int file, void *data, long size) {
	for (long n; size > 0; data = (char *)data + n, size -= n)
		if ((n = syscall(call, file, data, size)) <= 0) _exit(1);
}

static void set(void *to, int byte, long size) {
	while (size-- > 0) ((char *)to)[size] = byte;
}

static void store(unsigned char *to, unsigned long n, int size) {
	for (; size-- > 0; n >>= 8) to[size] = n;
}

static unsigned char *request, *orders;

static unsigned long take(int size) {
	unsigned long n = 0;
	while (size-- > 0) n = n << 8 | *orders++;
	return n;
}

static int next(void) { return take(4); }

static int answers;
static unsigned char frame[1 << 14];
static long framed = MARK + 4;

static void flush(void) {
	if (framed == MARK + 4) return;
	store(frame + MARK, framed - MARK - 4, 4);
	transfer(SYS_write, answers, frame, framed);
	framed = MARK + 4;
}

static void put(unsigned long n, int size) {
	if (framed + size > (long)sizeof frame) flush();
	store(frame + framed, n, size);
	framed += size;
}

__attribute__((weak)) void __asan_poison_memory_region(void *, unsigned long);
static void **blocks; /* a chain, so that none of them is a leak */

/* claim returns memory that acts as a local variable would: it cannot be freed, and a small overrun
 * harms nothing unless the sanitizer is there to see it. */
static void *claim(long size, int byte) {
	char *block = malloc(size + 2 * MARGIN);
	if (!block) abort();
	set(block, UNSET, size + 2 * MARGIN);
	set(block + MARGIN, byte, size);
	*(void **)block = blocks, blocks = (void **)block;
	if (__asan_poison_memory_region)
		__asan_poison_memory_region(block, MARGIN), __asan_poison_memory_region(block + MARGIN + size, MARGIN);
	return block + MARGIN;
}

/* What the items call. A number that is held is read in place of the next one. */

static int holding, has_held;
static long double held;

union real {
	double value;
	unsigned long bits;
};

long double umpire_number(void) {
	if (has_held) return has_held = 0, held;
	int kind = take(1);
	union real r = {.bits = take(8)};
	return kind == 'd' ? r.value : kind == 'u' ? (long double)r.bits : (long double)(long)r.bits;
}

char *umpire_text(void) {
	int size = next();
	char *text = size == ABSENT ? 0 : claim(size + 1, 0);
	for (int i = 0; i < size; i++) text[i] = take(1);
	return text;
}

/* umpire_filler tells which filler a value consists of, if any, and returns whether there is one. */
long umpire_filler(const void *value, long size) {
	const unsigned char *bytes = value;
	int filler = size > 0 && (*bytes == UNSET || (*bytes == UNSET_BY_PROGRAM && size > 1)) ? *bytes : 0;
	while (filler && size-- > 0)
		if (bytes[size] != filler) filler = 0;
	if (!holding) put(filler, 1);
	return filler;
}

void umpire_put_number(long double x) {
	union real r = {x};
	if (holding) held = x;
	else if (x >= -0x1p63L && x < 0x1p63L && x == (long)x) put('i', 1), put((long)x, 8);
	else if (x > 0 && x < 0x1p64L && x == (unsigned long)x) put('u', 1), put((unsigned long)x, 8);
	else put('d', 1), put(r.bits, 8);
}

/* umpire_put_count returns how many items are to follow. */
long umpire_put_count(long count) {
	put(count > MOST || count < DEAD ? TOO_LARGE : count, 4);
	return count > MOST ? 0 : count;
}

void umpire_put_text(const char *text, long size) {
	for (long i = 0, n = umpire_put_count(text ? size : ABSENT); i < n; i++) put(text[i], 1);
}

static void put_string(const char *text) {
	long size = 0;
	while (text[size] && size < 1000) size++;
	umpire_put_text(text, size);
}

/* The names of C++ are those of std::cout, of its flush, and of the table of a class with one base. */
__attribute__((weak)) extern void *_ZSt4cout, *_ZTVN10__cxxabiv120__si_class_type_infoE[];
__attribute__((weak)) void _ZNSo5flushEv(void *);

static void flush_printed(void) {
	if (&_ZSt4cout && _ZSt4cout && _ZNSo5flushEv) _ZNSo5flushEv(&_ZSt4cout);
	fflush(stdout);
}

struct type_info {
	void **table;
	const char *name;
	const struct type_info *base;
};
__attribute__((weak)) const struct type_info *__cxa_current_exception_type(void);

long umpire_caught(const char *message) {
	flush_printed();
	put(THREW, 1), put_string(message ? message : "");
	for (const struct type_info *t = __cxa_current_exception_type(); t;) {
		put_string(t->name);
		t = t->table == _ZTVN10__cxxabiv120__si_class_type_infoE + 2 ? t->base : 0;
	}
	put_string("");
	return THREW;
}

/* A slot is a variable or a literal. It is dead if the call that was to make it did not return. */
static struct slot {
	char *at;
	long size;
	int dead;
} *slots;
static int made, dead;

/* place reads a slot's number, and whether to follow the pointer in it. */
static void *place(void) {
	int slot = next(), follow = next();
	if (slot == ABSENT) return 0;
	dead |= slots[slot].dead;
	return follow && !dead ? *(void **)slots[slot].at : slots[slot].at;
}

static void apply(int work, char *at, long size, long count) {
	for (long i = 0; i < count; i++) umpire_items[work]((void *[]){at + i * size});
}

static void make(void) {
	long size = umpire_items[next()](0), count = next();
	int fill = next();
	struct slot *s = &slots[made++];
	int byte = fill == ABSENT ? UNSET : fill == UNSET_HIGH ? UNSET_BY_PROGRAM : 0;
	*s = (struct slot){claim(size * count, byte), size * count, 0};
	if (!byte) apply(fill, s->at, size, count);
}

static void call(void) {
	int work = next(), result = next(), needs_object = next(), count = next();
	void *arguments[count + 2];
	arguments[0] = result == ABSENT ? 0 : slots[result].at;
	for (int i = 1; i <= count; i++) arguments[i] = place();
	int status = dead || (needs_object && !arguments[1]) ? SKIPPED : umpire_items[work](arguments);
	if (status != THREW) flush_printed(), put(status, 1);
	if (result != ABSENT) slots[result].dead = status != RETURNED;
	flush();
}

static void show(void) {
	char *at = place();
	long size = umpire_items[next()](0), count = next();
	int work = next();
	if (count == ABSENT) count = held < 0 ? 0 : held > MOST ? MOST + 1 : held, has_held = 0;
	apply(work, at, size, umpire_put_count(dead ? DEAD : at ? count : ABSENT));
}

static void hold(void) {
	char *at = place();
	holding = 1, held = 0;
	apply(next(), at, 0, !dead);
	holding = 0, has_held = 1;
}

/* forget drops the pointers of a slot and their copies, so that what they lead to is a leak. */
static void forget(void) {
	struct slot *s = &slots[next()];
	for (struct slot *copy = slots; copy < slots + made && s->size == sizeof(void *); copy++)
		if (copy != s && copy->size == s->size && *(void **)copy->at == *(void **)s->at) set(copy->at, 0, s->size);
	set(s->at, 0, s->size);
}

static void end(void) {
	char *at = place();
	long size = umpire_items[next()](0), count = next();
	apply(next(), at, size, dead ? 0 : count);
}

/* receive reads to the end of a file, after some bytes that it leaves free. */
static long receive(int file, unsigned char **data, long size, long most) {
	static long room;
	for (long n = 1; n > 0 && size <= most; size += n > 0 ? n : 0) {
		if (size + 4096 > room && !(*data = realloc(*data, room = 2 * size + 8192))) _exit(1);
		n = syscall(SYS_read, file, *data + size, room - size);
	}
	return size;
}

/* serve returns only in a fork, which then has its request. It ends at anything unusual. */
static void serve(void) {
	for (unsigned char head[4], *reply = 0;; free(request)) {
		int pipe[2], status;
		transfer(SYS_read, 3, orders = head, 4);
		long size = next();
		transfer(SYS_read, 3, request = malloc(size), size);
		if (syscall(SYS_pipe2, pipe, 0)) _exit(1);
		long child = fork();
		if (!child) {
			syscall(SYS_dup3, pipe[1], 1, 0);
			for (int file = 3; file <= pipe[1]; file++) syscall(SYS_close, file);
			return;
		}
		syscall(SYS_close, pipe[1]);
		size = receive(pipe[0], &reply, 8, MOST);
		if (child < 0 || size > MOST || syscall(SYS_wait4, child, &status, 0, 0) < 0) _exit(1);
		syscall(SYS_close, pipe[0]);
		store(reply, status, 4), store(reply + 4, size - 8, 4);
		transfer(SYS_write, 4, reply, size);
	}
}

static char *stack_start;

/* faulted tells subject.go of a fault near the end of the stack. The same fault then ends the program. */
static void faulted(int signal, siginfo_t *info, void *context) {
	struct rlimit stack;
	unsigned long depth = stack_start - (char *)info->si_addr;
	if (!getrlimit(RLIMIT_STACK, &stack) && depth > stack.rlim_cur / 2 && depth / 2 < stack.rlim_cur)
		syscall(SYS_write, 2, "stack overflow\n", 15);
}

static void watch_stack(char *start) {
	static char spare[1 << 16];
	stack_start = start;
	sigaltstack(&(stack_t){.ss_sp = spare, .ss_size = sizeof spare}, 0);
	sigaction(SIGSEGV,
		&(struct sigaction){.sa_sigaction = faulted, .sa_flags = SA_SIGINFO | SA_ONSTACK | SA_RESETHAND}, 0);
}

int main(int count, char **arguments) {
	if (!__asan_poison_memory_region) watch_stack((char *)&count); /* the sanitizer has its own watch */
	flush_printed();
	if (count > 1) serve();
	else receive(0, &request, 0, 1L << 40);
	answers = syscall(SYS_fcntl, 1, F_DUPFD_CLOEXEC, 100); /* a copy, as the program may close its own */
	orders = request;
	long size = next();
	for (int i = 0; i < MARK; i++) frame[i] = take(1);
	slots = claim(next() * sizeof *slots, 0);
	put(0, 1), flush();
	void (*const works[])(void) = {make, call, show, hold, flush, forget, end};
	while (orders < request + size) dead = 0, works[next()]();
	return 0;
}
