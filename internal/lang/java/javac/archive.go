package javac

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"

	"github.com/umpire/umpire/internal/disk/cache"
	"github.com/umpire/umpire/internal/lang/java/jdk"
)

// rehearsal uses the parts of javac that students' programs commonly do.
const rehearsal = `package rehearsal;
import java.io.*;
import java.util.*;
import java.util.stream.Collectors;
import static java.lang.Math.abs;
/** A comment. */
public class Rehearsal implements Comparable<Rehearsal> {
    enum Kind { ONE, TWO }
    record Pair(String name, int n) {}
    interface Shape { double area(); }
    private static final int[][] TABLE = {{1, 2}, {3, 4}};
    private final Map<String, List<Pair>> pairs = new HashMap<>();
    @Override public int compareTo(Rehearsal o) { return pairs.size() > 0 ? 1 : -1; }
    @SuppressWarnings("unused")
    public static void main(String[] args) throws IOException {
        List<Pair> all = new ArrayList<>();
        try (Scanner in = new Scanner(System.in)) {
            while (in.hasNext()) { var s = in.next(); all.add(new Pair(s + 1, (int) abs(2.5 * in.nextInt()))); }
        } catch (IllegalStateException | NoSuchElementException e) { throw new IOException(e); } finally { all.size(); }
        all.sort(Comparator.comparing(Pair::name).thenComparingInt(p -> -p.n()));
        Shape shape = new Shape() { public double area() { return TABLE[0][1]; } };
        for (Pair p : all) { switch (p.name()) { case "a": continue; default: break; } }
        for (int i = 0; i < 2; i++) { do { i += 'a'; } while (shape instanceof Object && i < 0L); }
        int n = switch (Kind.ONE) { case ONE -> 1; case TWO -> 2; };
        System.out.printf("%d %s%n", n, all.stream().map(p -> p.name()).collect(Collectors.joining()));
    }
}
`

// archive returns a class-data archive of the server and javac, which spares each
// start the loading of some 1,500 classes, or "" if this JVM cannot make one. It is
// made outside the sandbox, from our own source alone.
func archive(ctx context.Context, j *jdk.JDK, jar string) string {
	info, err := os.Stat(jar)
	if err != nil {
		return ""
	}
	const name = "javac.jsa"
	// The JVM accepts an archive only with the very jar that it was made from.
	key := fmt.Sprintf("%s-archive-%x", filepath.Base(filepath.Dir(jar)), info.ModTime().Unix())
	dir, err := cache.Entry("java", key, func(dir string) error {
		good := []Source{{Name: "Rehearsal.java", Text: rehearsal, Root: true, Offers: []string{"rehearsal.Rehearsal"}}}
		bad := []Source{{Name: "Bad.java", Text: "import no.Such; class Bad { int n = m(); }", Root: true}}
		requests := filepath.Join(dir, "requests")
		if err := os.WriteFile(requests,
			slices.Concat(encode("outline", good), encode("study", good), encode("compile", bad)), 0o600); err != nil {
			return err
		}
		argv := command(j, jar, "-XX:ArchiveClassesAtExit="+filepath.Join(dir, name), requests, os.DevNull)
		cmd := exec.CommandContext(ctx, argv[0], argv[1:]...)
		cmd.Dir, cmd.Env = dir, jdk.Environ()
		if cmd.Run() != nil {
			// The entry is kept without it, so that no later run pays for another try.
			_ = os.Remove(filepath.Join(dir, name))
		}
		return ctx.Err()
	})
	if err != nil {
		return ""
	}
	if _, err := os.Stat(filepath.Join(dir, name)); err != nil {
		return ""
	}
	return filepath.Join(dir, name)
}
