/* The leak checker, which follows findings.c. LeakSanitizer needs ptrace, which no sandbox of ours allows.
 * At exit, a block has leaked if no chain of pointers leads to it from a global or thread-local variable,
 * or from the functions that were running when exit was called. */

word __asan_get_alloc_stack(word, word *, word, int *), __asan_get_free_stack(word, word *, word, int *);
void *__asan_get_current_fake_stack(void), *__asan_addr_is_in_fake_stack(void *, word, word *, word *);
int __sanitizer_install_malloc_and_free_hooks(void (*)(word, word), void (*)(word)), __sanitizer_get_ownership(word);
int __cxa_atexit(void (*)(void *), void *, void *);

/* Allocations and frees are numbered from 1. Exact traces are slow, so only the first ones get them. */
enum { EXACT = 1000 };
static struct trace *exact;
static word events;

struct block {
	word address, size, allocated, freed;
};

/* A hash table of the last block at each address. It is mapped, and so no root. */
static struct block *blocks;
static word capacity, used;
static char locked;

static void *map(word size) {
	long memory = syscall(SYS_mmap, 0, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
	if (memory == -1) __builtin_trap();
	return (void *)memory;
}

static struct block *slot(word address) {
	word i = (address >> 4) + ((address >> 12) * 0x9e3779b97f4a7c15 >> 32); /* neighbours share a page */
	while (blocks[i & (capacity - 1)].address && blocks[i & (capacity - 1)].address != address) i += 257;
	return &blocks[i & (capacity - 1)];
}

static void grow(void) {
	struct block *old = blocks;
	word count = capacity;
	capacity = count ? 4 * count : 1024;
	blocks = map(capacity * sizeof *blocks);
	for (word i = 0; i < count; i++)
		if (old[i].address) *slot(old[i].address) = old[i];
	if (old) syscall(SYS_munmap, old, count * sizeof *old);
}

static void lock(void) {
	busy = 1;
	while (__atomic_test_and_set(&locked, __ATOMIC_ACQUIRE)) syscall(SYS_sched_yield);
}

static void unlock(void) {
	__atomic_clear(&locked, __ATOMIC_RELEASE);
	busy = 0;
}

/* begin_event takes the lock, but only after unwinding, which takes the loader's. */
static word begin_event(void) {
	word event = __atomic_add_fetch(&events, 1, __ATOMIC_RELAXED);
	busy = 1;
	if (event < EXACT) _Unwind_Backtrace(add_frame, &exact[event]);
	lock();
	return event;
}

static void on_malloc(word address, word size) {
	if (busy) return;
	word event = begin_event();
	if (4 * used > 3 * capacity) grow();
	struct block *b = slot(address);
	used += !b->address;
	*b = (struct block){address, size, event, 0};
	unlock();
}

static void on_free(word address) {
	if (busy) return;
	word event = begin_event();
	struct block *b = slot(address);
	if (b->address && !b->freed) b->freed = event; /* it is also called for a second free */
	unlock();
}

static struct trace trace_of(word address, word event, word (*recorded)(word, word *, word, int *)) {
	if (event < EXACT) return exact[event];
	struct trace t = {.rough = 1};
	int thread;
	t.length = recorded(address, t.frames, DEPTH, &thread);
	return t;
}

static void tell_of_free(word address) {
	struct block last = {0};
	lock();
	for (struct block *b = blocks; b < blocks + capacity; b++)
		if (address - b->address < b->size && b->allocated > last.allocated) last = *b;
	if (!last.freed) return;
	struct trace t = trace_of(last.address, last.freed, __asan_get_free_stack);
	tell("freed", 0, &t);
}

/* Threads are counted, since the stack of one that still runs cannot be read. */
struct start {
	void *(*function)(void *), *argument;
};
static word threads;
static pthread_key_t ending;
int __interceptor_pthread_create(pthread_t *, const pthread_attr_t *, void *(*)(void *), void *);

static void end_thread(void *unused) { __atomic_sub_fetch(&threads, 1, __ATOMIC_SEQ_CST); }

static void *run_thread(void *data) {
	struct start s = *(struct start *)data;
	__builtin_free(data);
	pthread_setspecific(ending, &ending);
	return s.function(s.argument);
}

int pthread_create(pthread_t *thread, const pthread_attr_t *attributes, void *(*function)(void *), void *argument) {
	struct start *s = __builtin_malloc(sizeof *s);
	*s = (struct start){function, argument};
	__atomic_add_fetch(&threads, 1, __ATOMIC_SEQ_CST);
	int error = __interceptor_pthread_create(thread, attributes, run_thread, s);
	if (error) __builtin_free(s), end_thread(0);
	return error;
}

/* The stack is a root only above a call of exit: below it, and once main has returned, it holds stale words. */
static word live_stack;
int __real_main(int, char **, char **);
_Noreturn void __real_exit(int);

int __wrap_main(int count, char **arguments, char **environment) {
	int status = __real_main(count, arguments, environment);
	live_stack = stack_top;
	return status;
}

__attribute__((noinline)) static void note_stack(void) { live_stack = (word)__builtin_frame_address(0); }

void __wrap_exit(int status) {
	__builtin_unwind_init(); /* which puts the registers on the stack */
	note_stack();
	__real_exit(status);
}

/* During the check, the first `live` of the blocks are those not freed, by address. One that is
 * reached counts as freed. */
static word live, unreached, *pending, waiting;

static void sort(word count, int by_age) {
#define KEY(b) (by_age ? (b).allocated : (b).address)
	for (word first = count / 2, end = count; end > 1;) { /* heapsort */
		struct block b = first ? blocks[--first] : blocks[--end];
		if (end < count) blocks[end] = blocks[0];
		word at = first;
		for (word child; (child = 2 * at + 1) < end; at = child) {
			child += child + 1 < end && KEY(blocks[child + 1]) > KEY(blocks[child]);
			if (KEY(blocks[child]) <= KEY(b)) break;
			blocks[at] = blocks[child];
		}
		blocks[at] = b;
	}
}

static void reach(word pointer) {
	if (pointer < blocks[0].address) return;
	word low = 0;
	for (word high = live; high - low > 1;) {
		word middle = (low + high) / 2;
		if (blocks[middle].address <= pointer) low = middle;
		else high = middle;
	}
	struct block *b = &blocks[low];
	if (!b->freed && pointer - b->address <= b->size) b->freed = 1, unreached--, pending[waiting++] = low;
}

/* scan goes backwards, since the sanitizer's own large tables come before the program's variables. */
static void scan(word from, word to) {
	for (word at = to & ~7ul; unreached && at >= from + 8; at -= 8) {
		reach(*(word *)(at - 8));
		while (waiting && unreached) {
			struct block *b = &blocks[pending[--waiting]];
			for (word i = 0; i + 8 <= b->size; i += 8) reach(*(word *)(b->address + i));
		}
	}
}

static int scan_module(struct dl_phdr_info *module, size_t size, void *libraries) {
	if (!*module->dlpi_name == !!libraries) return 0;
	for (const ElfW(Phdr) *h = module->dlpi_phdr; h < module->dlpi_phdr + module->dlpi_phnum; h++) {
		word at = h->p_type == PT_TLS ? (word)module->dlpi_tls_data : module->dlpi_addr + h->p_vaddr;
		if (at && (h->p_type == PT_TLS || (h->p_type == PT_LOAD && h->p_flags & PF_W))) scan(at, at + h->p_memsz);
	}
	return 0;
}

/* scan_stack includes the frames that the sanitizer keeps elsewhere, in under 1 MiB after its record of them. */
static void scan_stack(word from) {
	scan(from, stack_top);
	void *frames = __asan_get_current_fake_stack();
	for (word at = (word)frames, begin, end; frames && unreached && at < (word)frames + (1 << 20); at += 64)
		if (__asan_addr_is_in_fake_stack(frames, at, &begin, &end)) scan(begin, end), at = end - 1;
}

/* is_loaders reports whether the loader allocated a block, as it does for threads that it may use again. */
static int is_loaders(word address) {
	static word caller, answer;
	struct trace t = trace_of(address, EXACT, __asan_get_alloc_stack);
	Dl_info info;
	if (t.frames[1] != caller)
		caller = t.frames[1], answer = dladdr((void *)caller, &info) && (word)info.dli_fbase == getauxval(AT_BASE);
	return answer;
}

/* tell_of_leaks adds up the bytes of each trace, the oldest first. There may be more than it has room for. */
static void tell_of_leaks(word count) {
	enum { MOST = 32 };
	static struct trace traces[MOST];
	word bytes[MOST] = {0}, found = 0, more = 0;
	for (struct block *b = blocks; b < blocks + count; b++) {
		struct trace t = trace_of(b->address, b->allocated, __asan_get_alloc_stack);
		word i = 0;
		for (word same = 0; i < found; i++, same = 0) {
			while (same < DEPTH && traces[i].frames[same] == t.frames[same]) same++;
			if (same == DEPTH) break;
		}
		if (i == found && found < MOST) traces[found++] = t;
		if (i < MOST) bytes[i] += b->size;
		else more = 1;
	}
	for (word i = 0; i < found; i++) tell("leak", bytes[i], &traces[i]);
	if (more) tell("more", 0, &(struct trace){0});
}

static word process, vectors, vectors_end;

static void check_for_leaks(void *unused) {
	__builtin_unwind_init();
	if (!live_stack) note_stack(); /* a library has called exit */
	int returned = live_stack == stack_top;
	if (threads || syscall(SYS_getpid) != process || !(returned || on_main_stack(live_stack))) return;
	lock(); /* for good, as the table is given up */
	for (word i = 0; i < capacity; i++)
		if (blocks[i].address && !blocks[i].freed) blocks[live++] = blocks[i];
	sort(live, 0);
	unreached = live;
	pending = map((live + 1) * sizeof *pending);

	/* strtok remembers a place in the last text, which would hide that text's leak. */
	char *(*tokenize)(char *, const char *) = dlsym(RTLD_NEXT, "strtok");
	if (tokenize) tokenize((char[]){0}, "");
	dl_iterate_phdr(scan_module, "libraries");
	if (!returned) scan_stack(live_stack);
	dl_iterate_phdr(scan_module, 0);
	scan(vectors, vectors_end);
	const unsigned *size = unreached ? dlsym(RTLD_NEXT, "_thread_db_sizeof_pthread") : 0;
	scan((word)pthread_self(), (word)pthread_self() + (size ? *size : 1536));
	for (struct block *b = blocks; b < blocks + live; b++) {
		word address = b->address;
		if (!b->freed && __sanitizer_get_ownership(address) && is_loaders(address))
			scan((word)&address, (word)(&address + 1));
	}

	word lost = 0;
	for (struct block *b = blocks; b < blocks + live; b++)
		if (!b->freed && b->size && __sanitizer_get_ownership(b->address)) blocks[lost++] = *b;
	sort(lost, 1);
	tell_of_leaks(lost);
}

static void watch_for_leaks(char **arguments, char **environment) {
	while (*environment) environment++;
	process = syscall(SYS_getpid), vectors = (word)arguments, vectors_end = (word)environment;
	exact = map(EXACT * sizeof *exact);
	grow();
	pthread_key_create(&ending, end_thread);
	__sanitizer_install_malloc_and_free_hooks(on_malloc, on_free);
	__cxa_atexit(check_for_leaks, 0, 0); /* the first to be registered is the last to run */
}
