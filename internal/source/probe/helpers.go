package probe

// The functions that probes call. The words in capitals are filled in. A mark goes to both outputs, since the
// drivers of calls keep only the first, and a program may send that elsewhere.

const cHelpers = `#include <stdio.h>
#include <stdlib.h>
__attribute__((unused)) static void umpire_sayNAME(const char *mark, int n) {
    fprintf(stderr, "<umpire-%s-%d>\n", mark, n), printf("<umpire-%s-%d>", mark, n), fflush(stdout);
}
__attribute__((unused)) static void umpire_reachNAME(int n) {
    static char seen[COUNT];
    static long steps;
    if (!seen[n]) umpire_sayNAME("reached", n);
    seen[n] = 1;
    if (STEPS && ++steps > STEPS) umpire_sayNAME("spent", n), _Exit(1);
}
`

const javaHelpers = `
class UmpireProbesNAME {
    static final boolean[] SEEN = new boolean[COUNT];
    static long steps;
    static void say(String mark, int n) {
        String said = new StringBuilder("<umpire-").append(mark).append('-').append(n).append('>').toString();
        System.err.println(said);
        System.out.print(said);
    }
    static void reach(int n) {
        if (!SEEN[n]) say("reached", n);
        SEEN[n] = true;
        if (STEPS > 0 && ++steps > STEPS) { say("spent", n); throw new Error(); }
    }
}
`

const pythonHelpers = `import sys as umpire_sys
def umpire_sayNAME(mark: str, n: int) -> None:
    umpire_sys.stderr.write("<umpire-%s-%d>\n" % (mark, n))
    umpire_sys.stdout.write("<umpire-%s-%d>" % (mark, n))
def umpire_reachNAME(n: int, seen: set = set(), steps: list = [0]) -> None:
    if n not in seen:
        seen.add(n)
        umpire_sayNAME("reached", n)
    steps[0] += 1
    if 0 < STEPS < steps[0]:
        umpire_sayNAME("spent", n)
        raise SystemExit(1)
`
