package source

import (
	"path"
	"slices"
	"strings"

	"github.com/umpire/umpire/internal/lists"
	"github.com/umpire/umpire/internal/text"
)

// Lists of lower-case names, each with a space between them.
const (
	toolFolders = "__macosx .git .svn .hg .bzr .history .ipynb_checkpoints __pycache__ node_modules site-packages " +
		".gradle .mvn .metadata .vs .cache .ccls-cache .mypy_cache .pytest_cache .ruff_cache .tox .trash .trashes " +
		"cmakefiles"
	// Students do save their only source file straight into these.
	editorFolders = ".idea .vscode .settings nbproject"
	venvFolders   = "venv .venv"
	venvParts     = "bin lib lib64 include scripts share pyvenv.cfg"
	buildFolders  = "out build target bin dist obj"
	clutterFiles  = ".ds_store thumbs.db desktop.ini icon_ .git .classpath .project a.out"
	generated     = ".class .o .obj .pyc .pyo .gch .pch .exe .pdb .ilk .ctxt .iml"
	backups       = ".bak .orig .swp .swo .swn"
	libraries     = ".jar .war .dll .so .dylib .a .lib .whl"
	attachments   = ".pdf .doc .docx .odt .rtf .pages .ppt .pptx .odp .key .xls .xlsx .ods .png .jpg .jpeg .gif .bmp " +
		".tif .tiff " +
		".heic .webp .psd .mp4 .m4v .mov .avi .mkv .webm .wmv .mp3 .m4a .wav .ogg .flac .dmg .iso .msi .hprof"
)

var executableMagic = text.Pattern(`^(\x7fELF|MZ.\x00|....[\x07\x0c]\x00\x00\x01)`)

func among(name, list string) bool {
	for item := range strings.SplitSeq(list, " ") {
		if len(item) == len(name) && strings.EqualFold(item, name) {
			return true
		}
	}
	return false
}

func hasExtension(name, list string) bool { return among(path.Ext(name), list) }

// clutterFolder returns a label if nothing at or under name can be the student's work.
func clutterFolder(name string) string {
	parent := ""
	for part := range strings.SplitSeq(name, "/") {
		switch {
		case among(part, toolFolders), hasExtension(part, ".dsym .xcodeproj"):
			return part
		case among(parent, venvFolders) && among(part, venvParts):
			return parent
		}
		parent = part
	}
	return ""
}

// clutterFile returns a label if the name alone shows that a file is not the student's work.
func clutterFile(name string) string {
	base := path.Base(name)
	switch label := clutterFolder(name); {
	case label != "":
		return label
	case strings.HasPrefix(base, "._"):
		return "._* files"
	case among(base, clutterFiles):
		return base
	case hasExtension(base, generated):
		return strings.ToLower(path.Ext(base)) + " files"
	case hasExtension(base, backups), strings.HasSuffix(base, "~"), strings.HasPrefix(base, ".#"),
		strings.HasPrefix(base, "~$"),
		strings.HasPrefix(base, "#") && strings.HasSuffix(base, "#"):
		return base
	}
	return ""
}

// enclosing returns the outermost folder above name whose own name matches, or "".
func enclosing(name string, match func(folder string) bool) string {
	end := 0
	for part := range strings.SplitSeq(path.Dir(name), "/") {
		end += len(part) + 1
		if match(part) {
			return name[:end-1]
		}
	}
	return ""
}

// buildFolder returns the folder of build output that name is in, or "". Under src, such a
// folder is a package.
func buildFolder(name string) string {
	dir := enclosing(name, func(folder string) bool {
		return folder == "src" || among(folder, buildFolders) || strings.HasPrefix(folder, "cmake-build-")
	})
	if path.Base(dir) == "src" {
		return ""
	}
	return dir
}

func editorFolder(name string) string {
	return enclosing(name, func(folder string) bool { return among(folder, editorFolders) })
}

// dropClutter goes by names alone, since it comes before every limit.
func (l *loader) dropClutter(entries []Entry) []Entry {
	venvs := map[string]bool{}
	for _, e := range entries {
		if path.Base(e.Path) == "pyvenv.cfg" {
			venvs[path.Dir(e.Path)] = true
		}
	}
	entries = slices.DeleteFunc(entries, func(e Entry) bool {
		if label := clutterFile(e.Path); label != "" {
			return l.skip(label)
		}
		for name := e.Path; len(venvs) > 0 && name != "." && len(name) <= maxPathBytes; name = path.Dir(name) {
			if venvs[path.Dir(name)] && among(path.Base(name), venvParts) && path.Dir(name) != "." {
				return l.skip(path.Base(path.Dir(name)))
			}
		}
		return false
	})
	isSource, crates := sourceTestByName(entries), map[string]bool{}
	// projects are the folders with source under them that is not itself in a tool's folder.
	projects, extensions := map[string]bool{}, map[string]bool{}
	for _, e := range entries {
		_, extension := splitSource(e.Path)
		isCrate := path.Base(e.Path) == "Cargo.toml"
		if isCrate {
			crates[path.Join(path.Dir(e.Path), "target")] = true
		}
		isWork := isSource(e.Path) || isCrate
		if e.Err == nil && isWork && buildFolder(e.Path) == "" && editorFolder(e.Path) == "" {
			extensions[extension] = true
			for dir := path.Dir(e.Path); !projects[dir]; dir = path.Dir(dir) {
				projects[dir] = true
			}
		}
	}
	return slices.DeleteFunc(entries, func(e Entry) bool {
		if dir := editorFolder(e.Path); dir != "" {
			_, extension := splitSource(e.Path)
			onlySource := isSource(e.Path) && !extensions[extension] && path.Dir(e.Path) == dir
			return !onlySource && l.skip(path.Base(dir))
		}
		dir := buildFolder(e.Path)
		mayBeWork := isSource(e.Path) && !crates[dir] || hasExtension(e.Path, ".sh .inc")
		if dir == "" || !projects[path.Dir(dir)] || mayBeWork {
			return false
		}
		return l.skip("output in " + path.Base(dir))
	})
}

// dropBulk leaves out what no toolchain reads, where it is large or would break a limit.
func (l *loader) dropBulk(entries []Entry) []Entry {
	entries = slices.DeleteFunc(entries, func(e Entry) bool {
		large := e.Size > maxAttachmentSize && !IsSource(e.Path)
		if hasExtension(e.Path, libraries) {
			large = e.Size > MaxFileSize
		} else if large && !hasExtension(e.Path, attachments) {
			large = len(entries) <= MaxFiles && executableMagic().Match(e.head(8))
		}
		return large && l.skip(path.Base(e.Path))
	})
	total := l.totalBytes + lists.Sum(entries, func(e Entry) int64 { return min(e.Size, MaxTotalSize) })
	if total <= MaxTotalSize && l.read+len(entries) <= MaxFiles {
		return entries
	}
	return slices.DeleteFunc(entries, func(e Entry) bool {
		return (hasExtension(e.Path, attachments) || hasExtension(e.Path, libraries)) &&
			l.skip(strings.ToLower(path.Ext(e.Path))+" files")
	})
}

// skip records a kind of clutter. It returns true, for use in a filter.
func (l *loader) skip(label string) bool {
	l.clutter = append(l.clutter, label)
	return true
}

func (l *loader) clutterList() string {
	return text.Some(lists.Set(l.clutter), 12, show)
}
