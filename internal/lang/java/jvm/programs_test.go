package jvm

import (
	"strings"
	"time"

	"github.com/umpire/umpire/conformance"
	"github.com/umpire/umpire/internal/proc"
)

// A route is how the cases of a program must be run.
type route int

const (
	kept      route = iota // one JVM answers them all
	restarted              // a JVM answers, but is then lost
	redone                 // the warm JVM leaves the answer to a fresh one
	cold                   // there is no fast path
)

// A program is class Main in a package of its name. Its input is "1\n2\n".
type program struct {
	name string
	// main is the body of the main method, if there is the usual one, and rest the other members.
	main, rest string
	since      int // the JDK that it needs
	paced      bool
	limits     proc.Limits
	// quick programs also run on the later JDKs outside a sweep, and run even if they are cold.
	quick bool
	// rewound says that its static fields must be set again, and its classes not loaded again.
	rewound bool

	route  route
	stdout string
	exit   int
	abort  conformance.Kind
}

func (p program) source() string {
	if p.main != "" {
		p.rest += "\npublic static void main(String[] args) throws Exception {\n" + p.main + "\n}"
	}
	return "package " + p.name + "; import java.io.*; import java.nio.file.*; import java.util.*;\n" +
		"class Main {\n" + strings.NewReplacer("OUT", "System.out", "SCAN", "new Scanner(System.in)").Replace(p.rest) +
		"\n}"
}

func correctStyles() []program {
	return []program{
		{
			name:   "scanner",
			quick:  true,
			main:   `var in = SCAN; OUT.printf("%.2f é\r\n", in.nextInt() / (double) in.nextInt());`,
			stdout: "0.50 é\r\n",
		},
		{name: "lines", main: `var w = new PrintWriter(new BufferedWriter(new OutputStreamWriter(OUT)));
			new BufferedReader(new InputStreamReader(System.in)).lines().forEach(l -> w.print(l + ";")); w.close();`,
			stdout: "1;2;"},
		{name: "statics", rest: `static Scanner in = SCAN; static final int[] sum = {0};`,
			main: `sum[0] += in.nextInt(); in.close(); OUT.print(sum[0]);`, stdout: "1", rewound: true},
		{
			name: "tables",
			rest: `static final int SIZE = 2; static final long[][] grid = new long[SIZE][300]; static double half;
				static final Map<String, Integer> seen = new HashMap<>(Map.of("a", 1)); static String last;
				static { for (int i = 0; i < SIZE; i++) grid[i][0] += i + 4000000000L; }
				static class Inner extends Main { static List<Character> all = new ArrayList<>(); static char c; }`,
			main: `Inner.all.add(++Inner.c); OUT.print(++grid[1][0] + " " + (half += 0.5) + last + Inner.all.size() +
				seen.merge("a", 1, Integer::sum) + (int) Inner.c); last = "x";`,
			stdout:  "4000000002 0.5null121",
			rewound: true,
		},
		{
			name: "lazysize", rest: `static int n; static class Late { static int[] all = new int[n]; }`,
			main: `n = 3; OUT.print(Late.all.length);`, stdout: "3",
		},
		{
			name: "lazyread", rest: `static class Late { static int n = SCAN.nextInt(); }`,
			main: `System.in.read(); OUT.print(Late.n);`, stdout: "2",
		},
		{
			name: "lazyprint", rest: `static class Late { static int n; static { OUT.print("b"); } }`,
			main: `OUT.print("a"); OUT.print(Late.n++);`, stdout: "ab0",
		},
		{
			name: "lazyinput", rest: `static class Late { static Scanner in = SCAN; }`,
			main: `System.setIn(new ByteArrayInputStream("7".getBytes())); OUT.print(Late.in.next());`, stdout: "7",
		},
		{
			name: "neverused", rest: `static class Late { static int n = Integer.parseInt("x"); }`,
			main: `OUT.print("a");`, stdout: "a", rewound: true,
		},
		{name: "counter", rewound: true, rest: `static int n;`, main: `OUT.print(++n);`, stdout: "1"},
		{
			name:   "enums",
			rest:   `enum E { A; int n; } record R(int n) {}`,
			main:   `OUT.print(new R(++E.A.n));`,
			stdout: "R[n=1]",
		},
		{
			name: "bigstack",
			main: `new Thread(null, () -> { try { Thread.sleep(30); } catch (Exception e) {} OUT.print("late"); ` +
				`}, "", 1 << 26).start();`,
			stdout: "late",
		},
		{
			name:   "deep",
			rest:   `static int f(int n) { return n == 0 ? 0 : 1 + f(n - 1); }`,
			main:   `OUT.print(f(30000));`,
			stdout: "30000",
		},
		{name: "scanners", quick: true, paced: true, main: `OUT.print(SCAN.nextInt() + SCAN.nextInt());`, stdout: "3"},
		{
			name: "chatty",
			main: `for (int i = 0; i < 2000; i++) System.err.println("debug ".repeat(9) + i); ` +
				`OUT.print("x".repeat(70000));`,
			stdout: strings.Repeat("x", 70000),
		},
		{name: "instance", quick: true, since: 25, rest: `int n; void main() { OUT.print(++n); }`, stdout: "1"},
		{
			name:   "instanceargs",
			since:  25,
			rest:   `void main(String[] a) { OUT.print(a.length); } static void main() {}`,
			stdout: "0",
		},
		{
			name:  "instancecrash",
			since: 25,
			rest:  `static void main() { throw new IllegalStateException(); }`,
			exit:  1,
			abort: conformance.Crash,
		},
		{name: "io", quick: true, since: 25, main: `IO.print(IO.readln());`, stdout: "1", route: cold},
	}
}

func exits() []program {
	return []program{
		{
			name:  "exit",
			quick: true,
			main: `try { OUT.print("a"); System.exit(259); } catch (Throwable e) { OUT.print("b"); ` +
				`} finally { OUT.print("c"); }`,
			stdout: "a",
			exit:   3,
		},
		{
			name: "exitref",
			main: `java.util.function.IntConsumer f = System::exit; f.accept(-1); OUT.print("no");`,
			exit: 255,
		},
		{
			name:   "exitinit",
			rest:   `static { OUT.print("a"); if (true) System.exit(0); }`,
			main:   `OUT.print("no");`,
			stdout: "a",
		},
		{
			name:   "exitcaught",
			main:   `while (true) try { OUT.print("a"); System.exit(0); } catch (Throwable e) {}`,
			stdout: "a",
			route:  restarted,
		},
		{
			name:  "exitspin",
			main:  `try { System.exit(2); } finally { while (true) Thread.sleep(9); }`,
			exit:  2,
			route: restarted,
		},
		{
			name:  "exitthread",
			main:  `new Thread(() -> System.exit(4)).start(); Thread.sleep(999999);`,
			exit:  4,
			route: restarted,
		},
		{name: "halt", main: `Runtime.getRuntime().halt(5);`, exit: 5, route: cold},
		{name: "runtimeexit", main: `Runtime.getRuntime().exit(6);`, exit: 6, route: cold},
		{name: "reflection", main: `System.class.getMethod("exit", int.class).invoke(null, 7);`, exit: 7, route: cold},
		{
			name:   "hook",
			main:   `Runtime.getRuntime().addShutdownHook(new Thread(() -> OUT.print("bye")));`,
			stdout: "bye",
			route:  cold,
		},
	}
}

func streamsAndState() []program {
	return []program{
		{
			name:   "closedout",
			main:   `OUT.print("a"); OUT.close(); OUT.print("b"); System.err.print(OUT.checkError());`,
			stdout: "a",
		},
		{name: "closedin", main: `System.in.close(); System.in.read();`, exit: 1, abort: conformance.Crash},
		{
			name:   "unflushed",
			quick:  true,
			main:   `new PrintWriter(OUT).print("lost"); for (int i = 0; i < 130; i++) OUT.write('x');`,
			stdout: strings.Repeat("x", 128),
		},
		{
			name:   "setout",
			main:   `OUT.print("a"); System.setOut(System.err); System.setIn(null); OUT.print("b");`,
			stdout: "a",
		},
		{
			name:   "descriptor",
			quick:  true,
			main:   `new FileOutputStream(FileDescriptor.out).write('a');`,
			stdout: "a",
			route:  cold,
		},
		{name: "device", main: `if (args.length > 0) new FileReader("/dev/stdin");`, route: cold},
		{name: "console", main: `System.console();`, route: cold},
		{name: "spawn", main: `new ProcessBuilder("true");`, route: cold},
		{name: "polling", paced: true, main: `System.in.available();`, route: cold},
		{name: "logging", main: `java.util.logging.Logger.getGlobal();`, route: cold},
		{
			name:  "inherited",
			rest:  `static class T extends Thread {}`,
			main:  `T.setDefaultUncaughtExceptionHandler(null);`,
			route: cold,
		},
		{
			name: "joinmain",
			main: `var m = Thread.currentThread(); new Thread(() -> { try { m.join(); ` +
				`} catch (Exception e) {} OUT.print("a"); }).start();`,
			stdout: "a",
			route:  cold,
		},
		{name: "interrupt", main: `Thread.sleep(1); Thread.currentThread().interrupt();`},
		{
			name: "daemon",
			main: `var t = new Thread(() -> { try { Thread.sleep(999999); } catch (Exception e) {} }); ` +
				`t.setDaemon(true); t.start();`,
			route: restarted,
		},
		{name: "settings", quick: true,
			main: `OUT.printf("%.1f %s %s", 1.5, TimeZone.getDefault().getID(), System.getProperty("p"));
			Locale.setDefault(Locale.GERMANY); TimeZone.setDefault(TimeZone.getTimeZone("Asia/Tokyo"));
			System.setProperty("p", "set");`, stdout: "1.5 UTC null"},
		{
			name:  "jdkproperty",
			main:  `System.setProperty("java.util.Arrays.useLegacyMergeSort", "true");`,
			route: restarted,
		},
		{name: "files", main: `OUT.print(Files.readString(Path.of("data.txt")) + new File("new.txt").createNewFile());
			Files.writeString(Path.of("data.txt"), "spoilt");`, stdout: "giventrue"},
	}
}

func failures() []program {
	crash, short := conformance.Crash, proc.Limits{Time: 300 * time.Millisecond}
	return []program{
		{
			name:  "uncaught",
			quick: true,
			main: `OUT.print("a"); try { SCAN.nextBoolean(); } catch (Exception e) { e.printStackTrace(); ` +
				`throw new Exception("b", e); }`,
			stdout: "a",
			exit:   1,
			abort:  crash,
		},
		{name: "badinit", quick: true, rest: `static int n = Integer.parseInt("x");`, main: `;`, exit: 1, abort: crash},
		{name: "null_", main: `String s = null; s.length();`, exit: 1, abort: crash},
		{name: "cast", main: `OUT.print((String) (Object) new Main());`, exit: 1, abort: crash, route: redone},
		{name: "threadcrash", main: `new Thread(() -> { throw new Error(); }).start();`, route: redone},
		{name: "overflow", rest: `static void f() { f(); }`, main: `f();`, exit: 1, abort: crash},
		{name: "nomain", rest: `int n;`, exit: 1, route: redone},
		{
			name:   "flood",
			limits: proc.Limits{Output: 1024},
			main:   `while (true) OUT.print("abc");`,
			stdout: strings.Repeat("abc", 342)[:1024],
			abort:  conformance.Flood,
		},
		{name: "hang", limits: short, main: `Thread.sleep(999999);`, abort: conformance.Timeout, route: restarted},
		{
			name:   "memory",
			limits: proc.Limits{Memory: 192 << 20},
			main:   `var l = new ArrayList<long[]>(); while (true) l.add(new long[1 << 17]);`,
			exit:   1,
			abort:  crash,
			route:  redone,
		},
	}
}
