package acceptance

// Pieces of the Java solution that several changes replace.
const (
	opensScanner = "stdin = new Scanner(System.in);"
	lastList     = `printPlayers("Updated List");`
	runsDatabase = "new TableTennisPlayerDatabase().run();"
	closingLine  = `System.out.println("Normal Termination of Program 1");`
	declaresIn   = "Scanner stdin;"
)

func atStart(code string) change { return swap(databaseFile, opensScanner, code+opensScanner) }

func afterRun(code string) change { return swap(databaseFile, lastList, lastList+code) }

func atEnd(code string) change { return swap(launcherFile, closingLine, closingLine+code) }

func member(code string) change { return swap(databaseFile, declaresIn, code+declaresIn) }

func printingWith(call string) change { return swap(databaseFile, "System.out.println(", call) }

func mainClass(body string) change {
	return with("Main.java", "public class Main { public static void main(String[] args) throws Exception {"+body+"} }")
}

func staticScanner() []change {
	return []change{
		swap(databaseFile, opensScanner, ""),
		swap(databaseFile, declaresIn, "static Scanner stdin = new Scanner(System.in);"),
	}
}

// javaStyles are correct, and written in ways that are common in a first course.
func javaStyles() []handIn {
	printf := printingWith(`System.out.printf("%s%n", `)
	return []handIn{
		javaHandIn("closing line from the launcher"),
		javaHandIn("no launcher", without(launcherFile)),
		javaHandIn("no launcher and closing line from run", without(launcherFile), afterRun(closingLine)),
		javaHandIn("package", inPackage("edu.course.prog1")),
		javaHandIn("package without launcher", without(launcherFile), inPackage("prog1")).daily(),
		javaHandIn("own Main", without(launcherFile), mainClass(runsDatabase+closingLine)),
		javaHandIn("own Main and other class names", without(launcherFile),
			swap(databaseFile, "public class TableTennisPlayerDatabase",
				"class Club"), mainClass("new Club().run();"+closingLine)),
		javaHandIn("own Main and no run", without(launcherFile),
			swap(databaseFile, "void run()", "void start()"),
			mainClass("new TableTennisPlayerDatabase().start();"+closingLine)),
		javaHandIn("testbed main and no launcher", without(launcherFile),
			swap(playerFile, "@Override", `public static void main(String[] a) { System.out.println("testing"); `+
				`} @Override`)),
		javaHandIn("System.exit", atEnd("System.exit(0);")),
		javaHandIn("closed streams", afterRun("stdin.close();"), atEnd("System.out.close();")),
		javaHandIn("static Scanner", staticScanner()...),
		javaHandIn("static counter", member("static int playerNumber;"),
			swap(databaseFile, "int playerNumber = 0;", "")),
		javaHandIn("printf", printf),
		javaHandIn("static Scanner with printf and exit",
			append(staticScanner(), printf, atEnd("System.exit(0);"))...).daily(),
		javaHandIn("buffered writer", printingWith("out.println("), afterRun("out.flush();"),
			member("static java.io.PrintWriter out = new java.io.PrintWriter(new java.io.BufferedWriter(new "+
				"java.io.OutputStreamWriter(System.out)));")),
		javaHandIn("CRLF output", printingWith(`System.out.printf("%s\r\n", `)),
		javaHandIn("unused second Scanner", atStart("Scanner keyboard = new Scanner(System.in);")),
		handInOf("correct/java", "reading by lines with printf"),
		handInOf("correct/java", "BufferedReader", swap(databaseFile, declaresIn, "java.io.BufferedReader stdin;"),
			swap(databaseFile, "new Scanner(System.in)",
				"new java.io.BufferedReader(new java.io.InputStreamReader(System.in))"),
			swap(databaseFile, "stdin.nextLine()", "stdin.lines().findFirst().get()")),
	}
}

// javaHazards would each go wrong in a JVM that was simply used again.
func javaHazards() []handIn {
	const leak = `System.out.println("left over");`
	endless := func(body string) change {
		return swap(databaseFile, "skipResults();", "for (int n = 0; n >= 0; n &= 1) {"+body+"}")
	}
	return []handIn{
		javaHandIn("exit inside try", swap(launcherFile, closingLine,
			"try {"+closingLine+"System.exit(0); } catch (Throwable e) {"+leak+"} finally {"+leak+"}")),
		javaHandIn("Runtime.exit", atEnd("Runtime.getRuntime().exit(0);")),
		javaHandIn("halt", atEnd("Runtime.getRuntime().halt(0);")),
		javaHandIn("reflection",
			atEnd(`try { System.class.getMethod("exit", int.class).invoke(null, 0); } catch (Exception e) { }`)),
		javaHandIn("FileDescriptor.out",
			atStart("System.setOut(new java.io.PrintStream(new "+
				"java.io.FileOutputStream(java.io.FileDescriptor.out), true));")),
		javaHandIn("shutdown hook", swap(launcherFile, closingLine,
			"Runtime.getRuntime().addShutdownHook(new Thread(() -> {"+closingLine+"}));")),
		javaHandIn("reads a closed stream", atStart("System.in.close();")).failing("crash"),
		javaHandIn("thread ends the output", swap(launcherFile, closingLine,
			"new Thread(() -> { try { Thread.sleep(20); } catch (Exception e) { }"+closingLine+"}).start();")),
		javaHandIn("daemon left running", atEnd(
			"Thread d = new Thread(() -> { try { Thread.sleep(5000); } catch (Exception e) { }"+leak+
				"}); d.setDaemon(true); d.start();")),
		javaHandIn("endless loop", endless("")).failing("timeout"),
		javaHandIn("out of memory", member("java.util.List<long[]> kept = new java.util.ArrayList<>();"),
			swap(databaseFile, opensScanner,
				opensScanner+"while (kept != null) kept.add(new long[1 << 27]);")).failing("crash"),
		javaHandIn("stack overflow", member("void deeper() { deeper(); }"),
			swap(databaseFile, "skipResults();", "deeper();")).failing("crash"),
		javaHandIn("identity-hash order", swap(databaseFile, "player : list) {\n            System",
			"player : new java.util.HashSet<>(java.util.Arrays.asList(list))) {\n            System")).failing(
			"wrong-output"),
		javaHandIn("locale", atStart(`if (!String.format("%.1f", 0.5).equals("0.5"))`+leak),
			afterRun("java.util.Locale.setDefault(java.util.Locale.GERMANY);")),
		javaHandIn("system property", atStart(`if (System.setProperty("seen", "yes") != null)`+leak)),
		javaHandIn("file written", atStart(`if (!new java.io.File("seen.txt").createNewFile())`+leak)),
	}
}

func wrongEdge() handIn {
	return javaHandIn("band edge",
		swap(playerFile, "difference > level", "difference >= level")).failing("wrong-output")
}

func javaMistakes() []handIn {
	return []handIn{
		wrongEdge(),
		javaHandIn("opens P1.in",
			swap(databaseFile, "Scanner(System.in)", `Scanner(new java.io.File("P1.in"))`)).failing("crash"),
		javaHandIn("a Scanner for each part",
			swap(databaseFile, "int playerNumber = 0;", "int playerNumber = 0;"+opensScanner)).failing("crash"),
		javaHandIn("writer never flushed", printingWith("out.println("),
			member("java.io.PrintWriter out = new java.io.PrintWriter(System.out);")).failing("wrong-output"),
	}
}

const pythonPrints = `print("\n".join(report([line.split() for line in sys.stdin if line.strip()])))`

func pythonHandIn(name, code string) handIn {
	return handInOf("correct/python", "Python "+name, swap("main.py", pythonPrints, code))
}

func otherLanguages() []handIn {
	return []handIn{
		pythonHandIn("plain", pythonPrints).daily(),
		pythonHandIn("exit and closed streams", pythonPrints+"\nsys.stdin.close()\nsys.stdout.close()\nexit()"),
		pythonHandIn("open(0) and CRLF",
			`sys.stdout.buffer.write("\r\n".join(report([l.split() for l in open(0) if l.strip()])).encode())`),
		pythonHandIn("atexit", "import atexit\natexit.register(lambda: "+pythonPrints+")"),
		pythonHandIn("file written", `open("seen.txt", "x").close()`+"\n"+pythonPrints),
		pythonHandIn("opens P1.in", `sys.stdin = open("P1.in")`+"\n"+pythonPrints).failing("crash"),
		handInOf("correct/python", "Python band edge", swap("main.py", "13: (7", "14: (7")).failing("wrong-output"),
		handInOf("correct/c", "C").daily(),
		handInOf("correct/c", "C band edge", swap("main.c", "{12,", "{13,")).failing("wrong-output"),
		handInOf("correct/go", "Go"),
	}
}

func alwaysHanging() []handIn {
	return []handIn{
		javaHandIn("Java", atStart("while (list == null) { }")),
		pythonHandIn("loop", "while True: pass"),
		handInOf("correct/c", "C", swap("main.c", "count = read_int();", "for (;;) continue;")),
	}
}
