package javascript

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/umpire/umpire/conformance"
	"github.com/umpire/umpire/internal/lang/build"
	"github.com/umpire/umpire/internal/proc"
	"github.com/umpire/umpire/internal/sandbox"
	"github.com/umpire/umpire/internal/source"
	"github.com/umpire/umpire/internal/test/langtest"
)

func TestMain(m *testing.M) {
	sandbox.Init()
	os.Exit(m.Run())
}

// The programs in this file are model-written.
const (
	input   = "require('fs').readFileSync(0, 'utf8')"
	doubles = "console.log(2 * " + input + ");\n"
	twice   = "module.exports = (n) => 2 * n;\n"
	calls   = "console.log(require('./twice')(" + input + "));\n"
)

func TestSubmissions(t *testing.T) {
	langtest.Check(t, langtest.Open(t, New(langtest.Level(t))), []langtest.Case{
		{Name: "both kinds of module, and no package.json", Repair: "Took twice.js for './Twice.js'",
			Files: "-- a.js --\nimport fs from 'fs';\nimport twice from './Twice.js';\n" +
				"console.log(twice(fs.readFileSync('/dev/stdin', 'utf8')));\n-- twice.js --\n" + twice +
				"-- notes.js --\nlet (\n-- test.js --\n" + calls},
		{Name: "package.json chooses, and data lies beside the code",
			Files: "-- package.json --\n{\"main\": \"src/b\"}\n-- a.js --\nconsole.log(" + input + ");\n" +
				"-- src/k.json --\n2\n-- src/b.js --\nconst fs = require('fs'), saved = __dirname + '/saved';\n" +
				"fs.appendFileSync(saved, " + input + ");\nif (!fs) require('../broken');\n" +
				"console.log(require('./k') * fs.readFileSync(saved, 'utf8'));\n-- broken.js --\nlet (\n"},
		{Name: "the assignment's own program", Main: "main.js", Repair: "Renamed homework.js to twice.js",
			Files: "-- provided/main.js --\n" + calls + "-- homework.js --\n" + twice},
		{Name: "a syntax error", Unbuilt: "b.js:2",
			Files: "-- a.js --\nimport './b.js';\n-- b.js --\nexport const a = 1;\nexport const b = ;\n"},
		{Name: "two programs", Files: "-- a.js --\n" + doubles + "-- b.js --\n1;\n" + doubles, Error: "a.js, b.js"},
	})
}

func TestRuns(t *testing.T) {
	node := langtest.Open(t, New(langtest.Level(t)))
	const asks = "const rl = require('readline').createInterface({ input: process.stdin });\n" +
		"const nap = () => new Promise((done) => setTimeout(done, 40));\n" +
		"const ask = () => nap().then(() => new Promise((done) => rl.question('', done)));\n" +
		"rl.on('close', process.exit);\n"
	for _, c := range []struct {
		name, code string
		paced      bool
		// stdout is the whole output, crash the whole detail, and excuse a part of the error.
		stdout, crash, excuse string
	}{
		{name: "much output before exit", stdout: strings.Repeat("x", 1<<20) + "\n",
			code: "console.log('x'.repeat(1 << 20)); process.exit(0);"},
		{name: "deep recursion", code: "const f = (n) => n && 1 + f(n - 1); console.log(f(2e5));", stdout: "200000\n"},
		{name: "input that is not there yet", paced: true, stdout: "6\n7\n\n",
			code: "console.log(require('fs').readFileSync(process.stdin.fd, 'utf8'));"},
		{name: "sleeps between questions", paced: true, stdout: "42\n",
			code: asks + "(async () => { const n = await ask() * await ask(); await nap(); console.log(n); })();"},
		{name: "a handled error", code: "try { null.x; } catch (e) { console.error(e); process.exit(1); }"},
		{name: "an error after a handled one", crash: "RangeError: far at a.js:2",
			code: "console.error(new Error('near'));\n\tthrow new RangeError('far');"},
		{name: "a thrown text", code: "throw 'no good';", crash: "no good"},
		{name: "a missing file", code: "require('./b');", crash: "Error: Cannot find module './b' at a.js:1"},
		{name: "an own file without its dot", code: "require('a');", crash: "Error: Cannot find module 'a' at a.js:1"},
		{name: "a missing package", code: "import 'not-installed/x';", excuse: "--prefix /usr/local not-installed"},
		{name: "a full heap", crash: "JavaScript heap out of memory",
			code: "for (const all = []; ; ) all.push(Array(1e5).fill(0));"},
	} {
		t.Run(c.name, func(t *testing.T) {
			r := langtest.Request("-- a.js --\n" + c.code + "\n")
			r.Paced, r.Limits = c.paced, proc.Limits{Time: time.Minute, Memory: 192 << 20}
			got, err := langtest.Runner(t, node, r).Fresh.Run(t.Context(), []byte("6\n7\n"))
			if err != nil || c.excuse != "" {
				if err == nil || c.excuse == "" || !strings.Contains(err.Error(), c.excuse) {
					t.Fatalf("got the error %v, want %q", err, c.excuse)
				}
				return
			}
			crashed := got.Abort == conformance.Crash
			if string(got.Stdout) != c.stdout || got.Detail != c.crash || crashed != (c.crash != "") ||
				strings.Contains(string(got.Stderr), "umpire-built") {
				t.Errorf("got %.40q, %s (%s), from:\n%s", got.Stdout, got.Abort, got.Detail, got.Stderr)
			}
		})
	}
}

func TestAnInstalledPackageCanBeImported(t *testing.T) {
	level := langtest.Level(t)
	tools := &toolchain{level: level}
	n, err := langtest.Open(t, tools).(*toolchain).find(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	folder, err := sandbox.TempDir(level)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = os.RemoveAll(folder) })
	packages := filepath.Join(folder, "node_modules")
	if err := build.Install(packages, source.File{Path: "@a/twice/index.js", Data: []byte(twice)}); err != nil {
		t.Fatal(err)
	}
	n.packages, n.box.Read = []string{packages}, append(n.box.Read, folder)
	langtest.Check(t, tools, []langtest.Case{
		{Files: "-- a.mjs --\nimport twice from '@a/twice';\nconsole.log(twice(21));\n"},
	})
}

func TestWhatANewerNodeHasIsExcused(t *testing.T) {
	for _, c := range []struct {
		major               int
		code, stderr, needs string
	}{
		{18, "a.toSorted()", "TypeError: a.toSorted is not a function\n    at a.js:1:1", "Node.js 20 "},
		{20, "a.toSorted()", "TypeError: a.toSorted is not a function\n    at a.js:1:1", ""},
		{20, "Object.groupBy(a)", "Object.groupBy is not a function", "Node.js 22 "},
		{20, "forest.union(a)", "TypeError: forest.union is not a function\n    at a.js:1:1", ""},
	} {
		p, err := newProject(langtest.Request("-- a.js --\n" + c.code))
		if err != nil {
			t.Fatal(err)
		}
		err = (&node{major: c.major}).excuse(p)(t.Context(), conformance.Outcome{Exit: 1, Stderr: []byte(c.stderr)})
		if (err != nil) != (c.needs != "") || err != nil && !strings.HasPrefix(err.Error(), c.needs) {
			t.Errorf("%s on %d: got %v, want %q", c.code, c.major, err, c.needs)
		}
	}
}

func TestWhichFileIsStarted(t *testing.T) {
	const guarded = "if (require.main === module) " + doubles
	for want, files := range map[string]string{
		"game.js":  "-- game.js --\nconst io = require('./io');\nio.run();\n-- io.js --\nprocess.stdin.resume();\n",
		"index.js": "-- index.js --\nrequire('./main').run();\n-- main.js --\nexports.run = () => " + doubles,
		"hw.js":    "-- hw.js --\n" + guarded + "-- bench.js --\nrequire('./hw');\n",
		"test.js":  "-- test.js --\n" + calls + "-- twice.js --\n" + twice,
		"sum.js":   "-- sum.js --\n" + doubles + "-- index.js --\nconsole.log('Hello');\n",
		"own.js":   "-- own.js --\n" + doubles + "-- provided/main.js --\n" + input + ";\n",
	} {
		if p, err := newProject(langtest.Request(files)); err != nil || p.entry.Path != want {
			t.Errorf("got %+v, %v; want %s", p, err, want)
		}
	}
}
