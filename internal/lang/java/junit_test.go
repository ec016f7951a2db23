package java

import (
	"slices"
	"testing"

	"github.com/umpire/umpire/internal/lang/java/jdk"
	"github.com/umpire/umpire/internal/lists"
	"github.com/umpire/umpire/internal/test/testenv"
)

func TestJUnitDriversCompileWithoutWarnings(t *testing.T) {
	t.Parallel()
	for _, needed := range []string{"javac", "junit4", "junit5"} {
		testenv.Need(t, needed)
	}
	j, err := jdk.Find(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	if err := j.Lint(t.Context(), reportSources); err != nil {
		t.Error(err)
	}
	for _, junit := range JUnits() {
		report, err := j.Helpers(t.Context(), "junit", reportSources)
		if err != nil {
			t.Fatal(err)
		}
		jar, err := junit.known().installed().cached()
		if err == nil {
			err = j.Lint(t.Context(), junit.sources, report, jar)
		}
		if err != nil {
			t.Error(err)
		}
	}
}

func TestMethodBodies(t *testing.T) {
	const code = `@RunWith(Some.class) class T {
		int[] field = {1, f(2)};
		Runnable r = () -> { no(); };
		static { no(); }
		@Test(expected = E.class) void a() throws E {one("}");}
		@Source({1, 2}) void b(int n) {if (n > 0) { two(T.class); }}
		@Nested class In { void c() {/* { */} }
	}`
	got := lists.Map(methodsOf(code), func(m method) string { return code[m.body.Start:m.body.End] })
	if want := []string{`one("}");`, `if (n > 0) { two(T.class); }`, `/* { */`}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}
