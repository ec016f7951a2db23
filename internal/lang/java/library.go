package java

import (
	"archive/zip"
	"bytes"
	"crypto/sha256"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	"github.com/umpire/umpire/internal/disk/cache"
	"github.com/umpire/umpire/internal/lang"
	"github.com/umpire/umpire/internal/lang/build"
	"github.com/umpire/umpire/internal/lists"
	"github.com/umpire/umpire/internal/source"
	"github.com/umpire/umpire/internal/text"
)

// A knownLibrary is other people's code that students import. Debian may have a package of it.
type knownLibrary struct{ prefix, debian, jars string }

// knownLibraries are searched in order.
func knownLibraries() []knownLibrary {
	return []knownLibrary{
		{"org.apache.commons.lang3", "libcommons-lang3-java", "commons-lang3"},
		{"org.apache.commons.io", "libcommons-io-java", "commons-io"},
		{"org.apache.commons.collections4", "libcommons-collections4-java", "commons-collections4"},
		{"org.apache.commons.math3", "libcommons-math3-java", "commons-math3"},
		{"org.apache.commons.text", "libcommons-text-java", "commons-text commons-lang3"},
		{"org.apache.commons.csv", "libcommons-csv-java", "commons-csv"},
		{"org.apache.commons.cli", "libcommons-cli-java", "commons-cli"},
		{"com.google.gson", "libgoogle-gson-java", "gson"},
		{"com.google.common", "libguava-java", "guava"},
		{"com.fasterxml.jackson", "libjackson2-databind-java", "jackson-databind jackson-core jackson-annotations"},
		{"org.jetbrains.annotations", "libjetbrains-annotations-java", "org.jetbrains.annotations-java8"},
		{"org.joda.time", "libjoda-time-java", "joda-time"},
		{"org.json.simple", "libjson-simple-java", "json-simple"},
		{"org.json", "libandroid-json-org-java", "json-latest"},
		{prefix: "org.apache"}, {prefix: "com.google"}, {prefix: "org.junit"}, {prefix: "org.slf4j"},
		{prefix: "org.springframework"}, {prefix: "com.opencsv"}, {prefix: "org.jsoup"}, {prefix: "org.jgrapht"},
		{prefix: "org.jfree"}, {prefix: "it.unimi.dsi"}, {prefix: "org.eclipse.collections"}, {prefix: "jakarta"},
		{prefix: "edu.princeton.cs"}, {prefix: "acm"}, {prefix: "processing.core"}, {prefix: lombok},
	}
}

// lombok rewrites code as it is compiled, which our compiler does not allow.
const lombok = "lombok"

func (k knownLibrary) paths() []string {
	return lists.Map(strings.Fields(k.jars), func(name string) string { return "/usr/share/java/" + name + ".jar" })
}

// installed returns the library, with no jars unless all of them are there.
func (k knownLibrary) installed() library {
	lib := library{name: k.debian}
	for _, file := range k.paths() {
		data, err := os.ReadFile(file)
		if err != nil {
			return library{}
		}
		lib.jars = append(lib.jars, data)
	}
	return lib
}

var absentPackage = text.Pattern(`^package (\S+) does not exist`)

// missingPackage is the package that javac could not find, if that is the problem.
func (p problem) missingPackage() string {
	if match := absentPackage().FindStringSubmatch(p.Message); match != nil && p.unit != nil {
		return match[1]
	}
	return ""
}

// knownLibrary is the one that the program lacks. A harness must bring its own.
func (p problem) knownLibrary() (knownLibrary, bool) {
	for _, known := range knownLibraries() {
		if strings.HasPrefix(p.missingPackage()+".", known.prefix+".") && p.unit.origin != harness {
			return known, true
		}
	}
	return knownLibrary{}, false
}

// A library is jars that are at hand.
type library struct {
	name string
	jars [][]byte
}

func providedLibraries(provided []source.File) []library {
	jars := lists.Where(provided, func(f source.File) bool { return path.Ext(f.Path) == ".jar" })
	return lists.Map(jars, func(f source.File) library { return library{f.Path, [][]byte{f.Data}} })
}

// libraryFor finds an installed library, not yet used, with a package that the problems ask for.
func libraryFor(problems []problem, used []library) (library, bool) {
	for _, p := range problems {
		if known, ok := p.knownLibrary(); ok {
			lib := known.installed()
			isUsed := slices.ContainsFunc(used, func(u library) bool { return u.name == lib.name })
			if !isUsed && lib.has(p.missingPackage()) {
				return lib, true
			}
		}
	}
	return library{}, false
}

// files leaves out the folders, and the manifests, which name further jars that a sandbox cannot read.
func (lib library) files() (all []*zip.File) {
	for _, jar := range lib.jars {
		if r, err := zip.NewReader(bytes.NewReader(jar), int64(len(jar))); err == nil {
			all = append(all, r.File...)
		}
	}
	return slices.DeleteFunc(all, func(f *zip.File) bool {
		return f.Name == "META-INF/MANIFEST.MF" || strings.HasSuffix(f.Name, "/")
	})
}

func (lib library) has(pkg string) bool {
	folder := strings.ReplaceAll(pkg, ".", "/")
	return slices.ContainsFunc(lib.files(), func(f *zip.File) bool {
		// The package of a static import is a class.
		return path.Ext(f.Name) == ".class" && path.Dir(f.Name) == folder || f.Name == folder+".class"
	})
}

// cached returns the path of one jar with all of the library, which a sandbox can read.
func (lib library) cached() (string, error) {
	const name = "library.jar"
	key := fmt.Sprintf("library-%.10x", sha256.Sum256(slices.Concat(lib.jars...)))
	dir, err := cache.Entry("java", key, func(dir string) error {
		var jar bytes.Buffer
		w := zip.NewWriter(&jar)
		for _, f := range lib.files() {
			if err := w.Copy(f); err != nil {
				return err
			}
		}
		if err := w.Close(); err != nil {
			return err
		}
		return os.WriteFile(filepath.Join(dir, name), jar.Bytes(), 0o644)
	})
	return filepath.Join(dir, name), err
}

// lacksLibrary returns a *lang.MissingError if a known library is all that some part may lack.
func (a attempt) lacksLibrary() error {
	for _, problems := range a.refusals {
		if slices.ContainsFunc(problems, func(p problem) bool { return !p.mayEchoLibrary() }) {
			continue
		}
		for _, p := range problems {
			known, ok := p.knownLibrary()
			// A package that an installed library does not have is misspelt.
			if ok && known.installed().jars == nil && p.isUsed(problems) {
				what := fmt.Sprintf("the library of %s, which %s uses,", p.missingPackage(), p.where())
				return &lang.MissingError{What: what, Install: known.cure()}
			}
		}
	}
	return nil
}

func (p problem) mayEchoLibrary() bool {
	return p.unit != nil && (p.unresolved() || slices.Contains([]string{
		"compiler.err.method.does.not.override.superclass", "compiler.err.static.imp.only.classes.and.interfaces",
	}, p.Code) || p.unit.mentions(lombok))
}

// isUsed is false for the import of a whole package, if no class is missing that it could hold.
func (p problem) isUsed(problems []problem) bool {
	wildcard := slices.ContainsFunc(p.unit.dropped, func(d droppedImport) bool {
		return d.Name == p.missingPackage()+".*"
	})
	return !wildcard || slices.ContainsFunc(problems, func(q problem) bool {
		return q.unit == p.unit && strings.IndexFunc(q.name(), unicode.IsUpper) == 0
	})
}

func (k knownLibrary) cure() string {
	switch {
	case k.prefix == lombok:
		return "a build command of your own (--build and --run), since umpire runs no annotation processors"
	case k.debian != "" && len(build.Executables("apt")) > 0:
		return "sudo apt install " + k.debian
	}
	return "a copy of its jar in the assignment's provided/ folder"
}
