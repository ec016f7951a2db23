package python

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"maps"
	"runtime"
	"slices"
	"strings"

	"github.com/umpire/umpire/conformance"
	"github.com/umpire/umpire/internal/lang"
	"github.com/umpire/umpire/internal/lang/build"
	"github.com/umpire/umpire/internal/text"
)

// packages are the names of a library: for pip, and for Debian after "python3-".
type packages struct{ pip, debian string }

// libraries are well-known modules, which are never taken for a student's own.
var libraries = map[string]packages{
	"PIL": {"pillow", "pil"}, "attr": {"attrs", "attr"}, "attrs": {"attrs", "attr"}, "bs4": {"beautifulsoup4", "bs4"},
	"click": {"click", "click"}, "colorama": {"colorama", "colorama"}, "cv2": {"opencv-python-headless", "opencv"},
	"dateutil": {"python-dateutil", "dateutil"}, "dotenv": {"python-dotenv", "dotenv"}, "lark": {"lark", "lark"},
	"matplotlib": {"matplotlib", "matplotlib"}, "more_itertools": {"more-itertools", "more-itertools"},
	"networkx": {"networkx", "networkx"}, "nltk": {"nltk", "nltk"}, "numpy": {"numpy", "numpy"},
	"pandas": {"pandas", "pandas"}, "prettytable": {"prettytable", "prettytable"}, "psutil": {"psutil", "psutil"},
	"pydantic": {"pydantic", "pydantic"}, "pygame": {"pygame", "pygame"}, "pytest": {"pytest", "pytest"},
	"regex": {"regex", "regex"}, "requests": {"requests", "requests"}, "rich": {"rich", "rich"},
	"scipy": {"scipy", "scipy"}, "seaborn": {"seaborn", "seaborn"}, "skimage": {"scikit-image", "skimage"},
	"sklearn": {"scikit-learn", "sklearn"}, "sortedcontainers": {"sortedcontainers", "sortedcontainers"},
	"sympy": {"sympy", "sympy"}, "tabulate": {"tabulate", "tabulate"}, "termcolor": {"termcolor", "termcolor"},
	"toml": {"toml", "toml"}, "tomli": {"tomli", "tomli"}, "torch": {"torch", "torch"}, "tqdm": {"tqdm", "tqdm"},
	"typing_extensions": {"typing-extensions", "typing-extensions"}, "ujson": {"ujson", "ujson"},
	"yaml": {"pyyaml", "yaml"}, "Levenshtein": {"levenshtein", "levenshtein"}, "Crypto": {pip: "pycryptodome"},
	"Bio": {"biopython", "biopython"}, "cs50": {pip: "cs50"},
	"gmpy2": {"gmpy2", "gmpy2"}, "mpmath": {"mpmath", "mpmath"},
	// Debian packs these parts of the standard library apart.
	"tkinter": {debian: "tk"}, "turtle": {debian: "tk"},
}

func knownLibraries() string { return strings.Join(slices.Sorted(maps.Keys(libraries)), " ") }

// ownName matches what students call their modules, and authors of libraries do not.
var ownName = text.Pattern(`^([A-OQ-Z]|P[^y])|^my|(^|_)(util|utilitie|helper|func|function|module|` +
	`common|config|` +
	`constant|setting|classe|logic|solution|main|test|data|model|lib|src|app|core|tool|game|program|student|own|` +
	`hw|homework|lab|ex|exercise|task|part|assignment|project)s?\d*(_|$)`)

// arrivals give the minor version that brought a name to the standard library.
var arrivals = map[string]int{
	"functools.cache": 9, "math.lcm": 9, "graphlib": 9, "zoneinfo": 9, "itertools.pairwise": 10, "typing.TypeAlias": 10,
	"tomllib": 11, "typing.Self": 11, "enum.StrEnum": 11, "datetime.UTC": 11, "math.cbrt": 11, "math.exp2": 11,
	"itertools.batched": 12, "math.sumprod": 12, "typing.override": 12, "random.binomialvariate": 12,
	"copy.replace": 13, "math.fma": 13, "typing.TypeIs": 13, "typing.ReadOnly": 13, "warnings.deprecated": 13,
	"heapq.heapify_max": 14, "heapq.heappush_max": 14, "heapq.heappop_max": 14, "annotationlib": 14,
}

// A want is something that a program's source asks for and an interpreter lacks. It matters
// only if a run gets that far.
type want struct {
	// words are in the exception that it causes.
	words string
	// guarded says that the program may be ready for that.
	guarded bool
	// farewell is what the program prints if it catches the exception and gives up, and
	// fatal says that every run does so.
	farewell string
	fatal    bool
	// cure is nil if the student may be at fault.
	cure error
}

// wantsOf returns what is missing for one file of the program that starts at entry.
func (all modules) wantsOf(python *interpreter, entry, m *module) (wants []want) {
	if m.Error != "" {
		wants = append(wants, want{words: "SyntaxError", cure: newerPython(python, m.Newer, m.Path)})
	}
	for _, name := range m.Lacks {
		_, attribute, _ := strings.Cut(name, ".")
		wants = append(wants, want{words: "'" + attribute + "'", cure: newerPython(python, arrivals[name], name)})
	}
	for _, i := range m.Imports {
		if i.Level > 0 || i.Installed || len(all.follow(entry, m, i).to) > 0 {
			continue
		}
		top, _, _ := strings.Cut(i.Module, ".")
		w := want{words: "No module named '" + top + "'", guarded: i.Guarded}
		if f := i.Farewell; f != nil {
			w.guarded, w.farewell = false, cmp.Or(f.Words, w.words)
			w.fatal = f.Certain && slices.Contains(all.closure(entry, true), m)
		}
		switch _, known := libraries[top]; {
		case arrivals[top] > 0:
			w.cure = newerPython(python, arrivals[top], top)
		case known || !i.Familiar && !m.Provided && !ownName().MatchString(top) && !all.providedImports(top):
			w.cure = missingLibrary(python, top, m.Path)
		}
		wants = append(wants, w)
	}
	return wants
}

func (all modules) providedImports(name string) bool {
	return slices.ContainsFunc(all.sorted(), func(m *module) bool {
		return m.Provided && slices.ContainsFunc(m.Imports, func(i importing) bool { return i.Module == name })
	})
}

var lastException = text.Pattern(`(?m)^(?:ModuleNotFound|Import|Attribute|Syntax)Error: .*\s*\z`)

// excuse returns the cure for a run that ended for want of what the machine should have.
func (p *plan) excuse(_ context.Context, o conformance.Outcome) error {
	for _, w := range p.wants {
		stopped := o.Exit == 1 && bytes.Contains(lastException().Find(o.Stderr), []byte(w.words))
		gaveUp := w.farewell != "" && bytes.Contains(slices.Concat(o.Stdout, o.Stderr), []byte(w.farewell))
		if w.cure != nil && (stopped || gaveUp || w.fatal) {
			return w.cure
		}
	}
	return nil
}

// newerPython returns nil unless minor is later than the interpreter's version.
func newerPython(python *interpreter, minor int, user string) error {
	if minor <= python.Minor {
		return nil
	}
	version := fmt.Sprint("3.", minor)
	what := fmt.Sprintf("Python %s or later, which %s needs (%s was tried),", version, user, python.name())
	missing := build.Missing(what, build.Packages{
		Apt: "pipx", Dnf: "python" + version, Pacman: "python", Apk: "python3",
		Mac: "brew install python@" + version, Winget: "Python.Python." + version,
	})
	if strings.HasSuffix(missing.Install, "pipx") { // Debian has one Python only
		missing.Install += " && sudo pipx run uv python install --install-dir /opt/python " + version
	}
	return missing
}

func missingLibrary(python *interpreter, name, file string) *lang.MissingError {
	what := fmt.Sprintf("the module %s for %s, which %s imports,", name, python.name(), file)
	l, known := libraries[name]
	if !known {
		l.pip = name
		what = fmt.Sprintf("%s imports %s. If that is the student's own file, ask for it. "+
			"If it is a library that you trust: the module for %s", file, name, python.name())
	}
	apt := runtime.GOOS == "linux" && len(build.Executables("apt")) > 0
	var install string
	switch {
	case l.pip == "" || apt && l.debian != "" && python.Prefix == "/usr":
		install = "sudo apt install python3-" + l.debian
	case python.Pip || runtime.GOOS == "windows":
		install = text.ShellQuote(python.Executable, "-m", "pip", "install", l.pip)
	default:
		if apt && python.Base == "/usr" {
			install = "sudo apt install python3-venv && "
		}
		dir := fmt.Sprintf("/opt/python3.%d-libraries", python.Minor) // installedPythons looks there
		install += text.ShellQuote("sudo", python.Executable, "-m", "venv", "--system-site-packages", dir) +
			" && " + text.ShellQuote("sudo", dir+"/bin/pip", "install", l.pip)
	}
	return &lang.MissingError{What: what, Install: install}
}
