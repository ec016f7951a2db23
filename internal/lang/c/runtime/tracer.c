/* Counts the edges and notes the comparisons that the compiler's coverage reports, and runs each case in a fork.
   The protocol is that of trace.Server. This file is built without the sanitizers. */
#define _GNU_SOURCE
#include <fcntl.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

enum { REQUESTS = 3, REPLIES = 4, EDGE_BITS = 14, EDGES = 1 << EDGE_BITS, SITES = 4096 };
enum { MOST_NOTES = 8192, MOST_PER_SITE = 512, MOST_CASES = 128, SIDE = 40, CONSTANT = 128, ERRORS_KEPT = 64 << 10 };

enum { SPENT = 1, SURVIVED, ACCEPTED };

struct note {
	uint32_t site;
	uint8_t width, sizes[2], sides[2][SIDE];
};

/* All that outlives a fork, however that ends. */
static struct seen {
	uint32_t state, noted;
	uint16_t counts[EDGES];
	struct note notes[MOST_NOTES];
} unseen, *seen = &unseen;

static uint64_t steps_left = UINT64_MAX;
static int comparing;
static __thread uint32_t previous;
static struct { uint16_t times, last; } sites[SITES];

#define CALLER ((uint32_t)(uintptr_t)__builtin_return_address(0))

static inline uint32_t scatter(uint32_t address) { return address * 2654435761u >> (32 - EDGE_BITS); }

static inline void count(uint32_t edge) { seen->counts[edge] += seen->counts[edge] != UINT16_MAX; }

void __sanitizer_cov_trace_pc(void) {
	uint32_t here = scatter(CALLER);
	count(here ^ previous);
	previous = here >> 1;
	if (!--steps_left) {
		seen->state = SPENT;
		_exit(0);
	}
}

static uint8_t *put(uint8_t *at, uint64_t number, int size) {
	while (size--) *at++ = number >> 8 * size;
	return at;
}

/* A site that has had its share keeps its latest comparison in its last note, since counters end highest. */
static struct note *new_note(uint32_t site, int width) {
	static struct note dropped;
	__typeof__(*sites) *s = &sites[scatter(site) % SITES];
	if (s->times < MOST_PER_SITE && seen->noted < MOST_NOTES) s->times++, s->last = seen->noted++;
	struct note *n = s->times ? &seen->notes[s->last % MOST_NOTES] : &dropped;
	n->site = site, n->width = width;
	return n;
}

static void numbers(uint32_t site, int width, int64_t a, int64_t b) {
	struct note *n = new_note(site, width);
	n->sizes[0] = n->sizes[1] = 8;
	put(n->sides[0], a, 8), put(n->sides[1], b, 8);
}

/* To meet a limit exactly counts as an edge, since that is where a program is off by one. */
#define TRACE_COMPARISONS(width, type) \
	void __sanitizer_cov_trace_cmp##width(type a, type b) { \
		if (comparing) numbers(CALLER, width, a, b); \
	} \
	void __sanitizer_cov_trace_const_cmp##width(type constant, type a) { \
		if (a == constant) count(scatter(CALLER)); \
		if (comparing) numbers(CALLER, width | CONSTANT, a, constant); \
	}
TRACE_COMPARISONS(1, int8_t)
TRACE_COMPARISONS(2, int16_t)
TRACE_COMPARISONS(4, int32_t)
TRACE_COMPARISONS(8, int64_t)

static void fractions(uint32_t site, double a, double b) {
	if (comparing && a > -1e18 && a < 1e18 && b > -1e18 && b < 1e18) numbers(site, 8, a, b);
}

void __sanitizer_cov_trace_cmpf(float a, float b) { fractions(CALLER, a, b); }
void __sanitizer_cov_trace_cmpd(double a, double b) { fractions(CALLER, a, b); }

/* The cases follow their number and their width in bits. */
void __sanitizer_cov_trace_switch(int64_t value, int64_t *cases) {
	for (int i = 0; comparing && i < cases[0] && i < MOST_CASES; i++)
		numbers(CALLER + (i << 24), (cases[1] + 7) / 8 | CONSTANT, value, cases[2 + i]);
}

static void texts(void *site, const char *a, size_t a_size, const char *b, size_t b_size, int ends_at_zero) {
	if (!comparing) return;
	struct note *n = new_note((uintptr_t)site, 0);
	for (int side = 0; side < 2; side++) {
		const char *from = side ? b : a;
		size_t size = 0, most = side ? b_size : a_size;
		for (; size < most && size < SIDE && (from[size] || !ends_at_zero); size++) n->sides[side][size] = from[size];
		n->sizes[side] = size;
	}
}

/* The sanitizer calls these after the functions of their names. */
#define HOOK(name, parameters, a_size, b_size, ends_at_zero) \
	void __sanitizer_weak_hook_##name parameters { texts(site, a, a_size, b, b_size, ends_at_zero); }
HOOK(memcmp, (void *site, char *a, char *b, size_t n), n, n, 0)
HOOK(strncmp, (void *site, char *a, char *b, size_t n), n, n, 1)
HOOK(strncasecmp, (void *site, char *a, char *b, size_t n), n, n, 1)
HOOK(strcmp, (void *site, char *a, char *b), SIDE, SIDE, 1)
HOOK(strcasecmp, (void *site, char *a, char *b), SIDE, SIDE, 1)
HOOK(strstr, (void *site, char *a, char *b), SIDE, SIDE, 1)
HOOK(strcasestr, (void *site, char *a, char *b), SIDE, SIDE, 1)
HOOK(memmem, (void *site, char *a, size_t n, char *b, size_t m), n, m, 0)

/* Arithmetic that overflows is reported only when the program ends, since a worse fault may lie behind it, and a
   hash function may do it for every input. */
static struct { void (*report)(void *, void *, void *), *arguments[3]; } overflow;

#define DEFER(name) \
	void __ubsan_handle_##name##_abort(void *, void *, void *); \
	void __wrap___ubsan_handle_##name(void *place, void *a, void *b) { \
		overflow = (__typeof__(overflow)){__ubsan_handle_##name##_abort, {place, a, b}}; \
	}
DEFER(add_overflow)
DEFER(sub_overflow)
DEFER(mul_overflow)
DEFER(shift_out_of_bounds)

static void report_overflow(int status, void *unused) {
	if (!overflow.report) return;
	seen->state = status ? SURVIVED : ACCEPTED;
	overflow.report(overflow.arguments[0], overflow.arguments[1], overflow.arguments[2]);
}

static void transfer(int fd, void *data, size_t size, int writing) {
	for (ssize_t n; size; size -= n, data = (char *)data + n)
		if ((n = writing ? write(fd, data, size) : read(fd, data, size)) <= 0) _exit(1);
}

static uint32_t number_at(const uint8_t *at) { return (uint32_t)at[0] << 24 | at[1] << 16 | at[2] << 8 | at[3]; }

static void *map(size_t size, int sharing) {
	void *memory = mmap(0, size, PROT_READ | PROT_WRITE, sharing | MAP_ANONYMOUS, -1, 0);
	if (memory == MAP_FAILED) _exit(1);
	return memory;
}

static void nameless_file(int fd) {
	int file = open("umpire-output", O_RDWR | O_CREAT | O_TRUNC, 0600);
	if (file < 0 || dup2(file, fd) < 0 || unlink("umpire-output")) _exit(1);
	close(file);
}

/* Returns how much was written to a file, which is then written over. */
static off_t rewind_file(int fd) {
	off_t size = lseek(fd, 0, SEEK_CUR);
	if (size) lseek(fd, 0, SEEK_SET);
	if (size > ERRORS_KEPT << 4 && fd == 1 && ftruncate(fd, 0)) _exit(1);
	return size;
}

/* Returns a number that changes when the program leaves a file in its folder. */
static long listing_size(uint8_t *buffer) {
	int folder = open(".", O_RDONLY);
	long size = syscall(SYS_getdents64, folder, buffer, 1 << 20);
	close(folder);
	return size;
}

/* Ends a text whose length is to stand at its start. */
static uint8_t *end_text(uint8_t *start, uint8_t *end) {
	put(start, end - start - 4, 4);
	return end;
}

static void reply(uint8_t *buffer, int status, int littered) {
	off_t printed = rewind_file(1), said = rewind_file(2), kept = said < ERRORS_KEPT ? said : ERRORS_KEPT;
	uint8_t *text = buffer + 24, *at = text + 4;
	if (status && kept && pread(2, at, kept, said - kept) == kept) at += kept;
	text = end_text(text, at), at += 4;
	uint32_t steps = 0;
	for (int edge = 0; edge < EDGES; edge += 4) {
		uint64_t *four = (uint64_t *)&seen->counts[edge];
		if (!*four) continue;
		for (int i = edge; i < edge + 4; i++)
			if (seen->counts[i]) at = put(put(at, i, 2), seen->counts[i], 2), steps += seen->counts[i];
		*four = 0;
	}
	text = end_text(text, at), at += 4;
	for (struct note *n = seen->notes; n < seen->notes + seen->noted && n < seen->notes + MOST_NOTES; n++) {
		at = put(put(put(put(at, n->site, 4), n->width, 1), n->sizes[0], 1), n->sizes[1], 1);
		for (int side = 0; side < 2; side++)
			for (int i = 0; i < n->sizes[side] && i < SIDE; i++) *at++ = n->sides[side][i];
	}
	end_text(text, at);
	uint8_t *head = put(buffer, WIFEXITED(status) ? WEXITSTATUS(status) : 0, 4);
	head = put(head, WIFSIGNALED(status) ? WTERMSIG(status) : 0, 4);
	head = put(put(put(head, seen->state, 4), littered, 4), seen->state == SPENT ? steps_left : steps, 4);
	put(head, printed > INT32_MAX ? INT32_MAX : printed, 4);
	seen->state = seen->noted = 0;
	transfer(REPLIES, buffer, at - buffer, 1);
}

/* Returns only in a child, which is then ready to run one case. */
static void serve(int filed) {
	enum { BUFFER = 4 << 20 };
	uint8_t *buffer = map(BUFFER, MAP_SHARED); /* which costs a fork nothing */
	seen = map(sizeof *seen, MAP_SHARED);
	nameless_file(1), nameless_file(2);
	/* The sanitizer maps memory for each size that a fork allocates, which takes much of a quick run's time. */
	static char stream_buffers[2][4096];
	setvbuf(stdin, stream_buffers[0], _IOFBF, 4096), setvbuf(stdout, stream_buffers[1], _IOFBF, 4096);
	transfer(REPLIES, buffer, 4, 1);
	long tidy = 0;
	for (;;) {
		transfer(REQUESTS, buffer, 12, 0);
		uint32_t size = number_at(buffer + 8);
		steps_left = number_at(buffer), comparing = number_at(buffer + 4);
		int input = open("umpire-input", O_RDWR | O_CREAT, 0600), status;
		if (input < 0 || size > BUFFER) _exit(1);
		transfer(REQUESTS, buffer, size, 0);
		if (pwrite(input, buffer, size, 0) != size || ftruncate(input, size)) _exit(1);
		if (!filed) dup2(input, 0);
		close(input);
		if (!tidy) tidy = listing_size(buffer);
		pid_t child = fork();
		if (!child) break;
		if (child < 0 || waitpid(child, &status, 0) < 0) _exit(1);
		reply(buffer, status, listing_size(buffer) != tidy);
	}
	close(REQUESTS), close(REPLIES);
}

int __real_main(int, char **, char **);

int __wrap_main(int count, char **arguments, char **environment) {
	/* A parser is to meet the stack that it has in a shell, and not the large one that students get. */
	struct rlimit stack;
	if (!getrlimit(RLIMIT_STACK, &stack) && stack.rlim_cur > 8 << 20) {
		stack.rlim_cur = 8 << 20;
		setrlimit(RLIMIT_STACK, &stack);
	}
	on_exit(report_overflow, 0);
	const char *input = getenv("UMPIRE_TRACE");
	if (input) serve(*input == 'f');
	return __real_main(count, arguments, environment);
}
