package c

import (
	"fmt"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/umpire/umpire/internal/lang"
	"github.com/umpire/umpire/internal/proc"
	"github.com/umpire/umpire/internal/sandbox"
	"github.com/umpire/umpire/internal/test/langtest"
)

// A deed is one line of a model-written program, and what must be said of it. LINE stands for its place.
type deed struct{ code, want string }

var deedsInC = []deed{
	{`p = malloc(4); p[4] = 1; free(p);`, "LINE writes outside the bounds of an allocated block"},
	{`p = malloc(3); strcpy(p, name); free(p);`, "LINE writes outside the bounds of an allocated block"},
	{`p = strdup(name); free(p); puts(p);`, "LINE uses memory that was freed at line NUMBER"},
	{`p = malloc(1); free(p); free(p);`, "LINE frees memory that was already freed at line NUMBER"},
	{`p = name; free(p);`, "LINE frees a pointer that is not the start of an allocated block"},
	{`{ char small[2]; sprintf(small, "%s", name); }`, "LINE writes outside the bounds of a local array or variable"},
	{`{ int a[3] = {0}; return a[one + 2]; }`, "LINE uses an index that is outside its array"},
	{`return 2147483647 + one;`, "LINE computes a signed integer that does not fit its type"},
	{`return 7 / (one - 1);`, "LINE divides by zero"},
	{`return *p;`, "LINE uses a null pointer"},
	{`return strlen(p);`, "LINE uses a pointer that leads to no valid memory"},
	{`p = malloc(24);`, "24 bytes allocated at LINE were never freed"},
	{`p = strdup(name); strtok(p, "a");`, "5 bytes allocated at LINE were never freed"},
	{`p = malloc(8); *(char **)p = p;`, "8 bytes allocated at LINE were never freed"},
	{`kept = malloc(7); kept = NULL; exit(0);`, "7 bytes allocated at LINE were never freed"},
	{`for (int i = 0; i < 5000; i++) free(malloc(1)); p = malloc(2);`, "2 bytes allocated at LINE were never freed"},

	{`kept = malloc(8); *(char **)kept = malloc(1);`, ""},
	{`kept = (char *)malloc(9) + 4;`, ""},
	{`p = malloc(8); exit(3);`, ""},
	{`kept = malloc(8); atexit(release);`, ""},
	{`{ size_t n = 0; getline(&p, &n, stdin); free(p); }`, ""},
	{`fputs("x", fopen("left-open", "w")); fputs("x", tmpfile());`, ""},
	{`{ time_t t = 0; setlocale(LC_ALL, ""); setenv("A", "b", 1); puts(ctime(&t)); }`, ""},
	{`{ pthread_t t; pthread_create(&t, 0, work, 0); pthread_join(t, 0); }`, ""},
	{`if (!fork()) exit(0); wait(0);`, ""},
	{`if (!setjmp(back)) deep(1000);`, ""},
	{`depth(1000000);`, ""},
	{`p = malloc(400 << 20); memset(p, 1, 400 << 20); free(p);`, ""},
	{`return malloc(-one) != NULL;`, ""},
	{`qsort(NULL, 0, 1, NULL); memcpy(name, p, 0);`, ""},
}

const programInC = `#define _GNU_SOURCE
#include <locale.h>
#include <pthread.h>
#include <setjmp.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>
char *kept, name[] = "name";
int one = 1;
jmp_buf back;
void release(void) { free(kept); kept = NULL; }
void *work(void *unused) { free(malloc(1)); return NULL; }
void deep(int n) { char room[20] = ""; if (n) deep(n - 1 + *room); else longjmp(back, 1); }
int depth(int n) { return n ? 1 + depth(n - 1) : 0; }
int main(void) {
	char *p = NULL;
	int which;
	scanf("%d", &which);
	switch (which) {
`

var deedsInCPP = []deed{
	{`new int[3];`, "12 bytes allocated at LINE were never freed"},
	{`delete new int[3];`, "LINE releases memory in the wrong way.*"},
	{`return v[2];`, "LINE uses an index that is outside its container"},
	{`{ int &first = v[0]; v.resize(99); return first; }`, "LINE uses memory that was freed at line NUMBER"},
	{`v.clear(); return v.back();`, "LINE asks an empty container for an element"},
	{`{ auto a = std::make_shared<Ring>(); a->next = a; }`, `\d+ bytes allocated at LINE were never freed`},

	{`try { v.at(5); } catch (const std::exception &e) { std::cout << e.what(); }`, ""},
	{`try { v.reserve(1ul << 60); } catch (const std::bad_alloc &) {}`, ""},
	{`std::ios::sync_with_stdio(false); std::cout << std::string(99, 'x'); std::exit(0);`, ""},
	{`{ static auto *once = new std::vector<int>(9); }`, ""},
}

const programInCPP = `#include <iostream>
#include <memory>
#include <vector>
struct Ring { std::shared_ptr<Ring> next; };
int main() {
	std::vector<int> v{1, 2};
	int which;
	std::cin >> which;
	switch (which) {
`

func wantDeeds(t *testing.T, l lang.Toolchain, file, start string, deeds []deed) {
	code := start
	for i, d := range deeds {
		code += fmt.Sprintf("case %d: %s break;\n", i, d.code)
	}
	r := langtest.Request("-- " + file + " --\n" + code + "}}\n")
	r.Limits = proc.Limits{Time: 10 * time.Second, Memory: 512 << 20}
	runners := langtest.RunnerOf(t, langtest.Open(t, l), r, lang.Entry{MemorySafe: true})
	for i, d := range deeds {
		line := fmt.Sprint(strings.Count(start, "\n") + 1 + i)
		want := strings.NewReplacer("LINE", file+", line "+line, "NUMBER", line).Replace(d.want)
		got, err := runners.Fresh.Run(t.Context(), fmt.Appendln(nil, i))
		if err != nil || !regexp.MustCompile("^"+want+"$").MatchString(got.Detail) || len(got.Stderr) > 0 ||
			(got.Abort == "memory-error") != (want != "") {
			t.Errorf("%s\ngot %q %q (%v)\nwant %q\n%s", d.code, got.Abort, got.Detail, err, want, got.Stderr)
		}
	}
}

func TestMemoryErrorsNameTheLineAtEveryLevel(t *testing.T) {
	t.Parallel()
	for level := sandbox.None; level <= sandbox.User; level++ {
		if level == sandbox.None || sandbox.Probe(level) == nil {
			t.Run(level.String(), func(t *testing.T) { wantDeeds(t, New(level), "main.c", programInC, deedsInC) })
		}
	}
}

func TestMemoryErrorsInCPPNameNoLineOfTheLibrary(t *testing.T) {
	t.Parallel()
	wantDeeds(t, NewCPP(langtest.Level(t)), "main.cpp", programInCPP, deedsInCPP)
}
