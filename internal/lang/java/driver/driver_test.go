package driver_test

import (
	"os"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/tools/txtar"

	"github.com/umpire/umpire/conformance"
	"github.com/umpire/umpire/internal/choice"
	"github.com/umpire/umpire/internal/form/calls"
	"github.com/umpire/umpire/internal/lang"
	"github.com/umpire/umpire/internal/lang/all"
	"github.com/umpire/umpire/internal/lang/java/driver"
	"github.com/umpire/umpire/internal/lang/java/jdk"
	"github.com/umpire/umpire/internal/sandbox"
	"github.com/umpire/umpire/internal/script"
	"github.com/umpire/umpire/internal/source"
	"github.com/umpire/umpire/internal/test/testenv"
)

func TestMain(m *testing.M) {
	sandbox.Init()
	os.Exit(m.Run())
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func TestDriverHasNoWarnings(t *testing.T) {
	testenv.Need(t, "javac")
	if err := must(jdk.Find(t.Context())).Lint(t.Context(), driver.Sources); err != nil {
		t.Error(err)
	}
}

func TestDriver(t *testing.T) {
	testenv.Need(t, "javac")
	files := map[string]string{}
	for _, f := range must(txtar.ParseFile("testdata/shop.txtar")).Files {
		files[f.Name] = string(f.Data)
	}
	checks := must(script.Load(script.Folder{Read: func(name string) (string, error) { return files[name], nil }},
		"checks.star"))
	snippet, _ := choice.Draw(1, "", 0, must(calls.Form.Generator(checks.Function("steps"))))
	files["Pasted.java"] = "package shop;\nimport java.util.*;\nclass Pasted { static void run() {\n" +
		string(snippet) + "}}\n"

	request := lang.Request{
		Tree:  &source.Tree{},
		Needs: lang.Needs{Library: true, Classes: []string{"Item", "Pasted", "Scrap"}},
	}
	for _, name := range []string{"Item.java", "Pasted.java", "Scrap.java"} {
		request.Tree.Files = append(request.Tree.Files, source.File{Path: name, Data: []byte(files[name])})
	}
	tools := all.New(all.Options{Level: must(sandbox.Best())})
	defer tools.Close()
	program := must(tools.Build(t.Context(), request))
	defer program.Close()
	if lacking := program.Info().Lacking.Words; strings.Contains(lacking, "Pasted") {
		t.Errorf("the snippet does not compile: %s", lacking)
	}

	runner := must(program.Open(t.Context(), lang.Entry{Kind: lang.Calls}))
	for _, subject := range []conformance.Subject{runner.Fresh, runner.Quickest(), runner.Quickest()} {
		if diff := cmp.Diff(files["steps.out"], string(must(subject.Run(t.Context(), snippet)).Stdout)); diff != "" {
			t.Error(diff)
		}
	}
	for source, want := range map[string]string{
		`new Thing("ab").secret(); // or class Item`: `returns 2`,
		`new Item("");`: `throws NumberFormatException extends IllegalArgumentException extends RuntimeException, ` +
			`saying "no name", at "Item.java:11"`,
		`Item a = new Item(""); a.kind(); Item.pick(1);`: "a.kind(); // skipped\nItem.pick(1); // returns",
		`new ITEM("a").kind();`:                          `returns "base"`,
		`new Items("a");`:                                `there is no class Items; the nearest is Item`,
		`new Scrap();`:                                   `class Scrap does not compile:\nScrap.java:2`,
		`new Item(1);`: `Item has no constructor Item(int); ` +
			`the nearest is Item(String)`,
		`new Item("a").getNames();`:       `Item has no method getNames(); the nearest is getName()`,
		`Item.rotateAll(new int[][] {});`: `with these parameters it has turn(int[][])`,
		`Item.sum(List.of(1));`: `no method sum(ArrayList<Integer>); ` +
			`the nearest is sum(List<Double>)`,
		`Item.getName();`:          `Item.getName() must be static`,
		`Item a = null; a.kind();`: `a is null`,
		`Item.loop();`:             `returns too_large`,
		`Item.deep(0);`: `throws StackOverflowError extends VirtualMachineError ` +
			`extends Error, at "Item.java:32"`,
		`Item.pick(1); Item.quit(); Item.pick(2);`: `Item.quit(); // stops: "it ended the program, ` +
			`as System.exit(3) does"`,
		`var a = Item.turn(new int[][] {{1}, {2}});`:         `is void`,
		`System.out.println(new Item("a").name == "a");`:     `is true`,
		`new StringBuilder("a").append('b').reverse();`:      `returns "ba"`,
		`new java.util.TreeSet<>(List.of(10, 9)).toArray();`: `returns [9, 10]`,
	} {
		if got := must(runner.Quickest().Run(t.Context(), []byte(source))); !strings.Contains(string(got.Stdout),
			want) {
			t.Errorf("%s\ngave %s\nwant %s", source, got.Stdout, want)
		}
	}
	if got := must(runner.Fresh.Run(t.Context(), []byte("Item.spin();"))); got.Abort != conformance.Timeout ||
		!strings.Contains(got.Detail, "in Item.spin()") {
		t.Errorf("an endless loop gave %s: %s", got.Abort, got.Detail)
	}
}
