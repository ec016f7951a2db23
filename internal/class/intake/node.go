package intake

import (
	"cmp"
	"io"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/umpire/umpire/internal/source"
	"github.com/umpire/umpire/internal/text"
)

// A node is a file or a folder of the download.
type node struct {
	// raw is the name as stored, which keeps apart two that are cleaned to the same name.
	name, raw, path string
	folder          bool
	// depth is how many parts of each entry's path lead to this node.
	depth   int
	entries []source.Entry
}

// zipNode returns the zip n as a folder, or nil if it is damaged.
func zipNode(n *node, content io.ReaderAt) *node {
	entries, err := source.ListZipFolders(n.name, content, n.entries[0].Size)
	if err != nil {
		return nil
	}
	return &node{name: n.name, path: n.path, folder: true, entries: entries}
}

func split(name string) []string {
	parts := strings.FieldsFunc(name, func(r rune) bool { return r == '/' || r == '\\' })
	return slices.DeleteFunc(parts, func(part string) bool { return part == "." })
}

// children are sorted by name, whatever the order of the archive.
func (n *node) children() []*node {
	byName := map[string]*node{}
	for _, e := range n.entries {
		parts := split(e.Raw)
		if len(parts) <= n.depth {
			if e.Folder {
				continue
			}
			parts = append(parts, ".") // A file with no name at all.
		}
		raw, folder := parts[n.depth], e.Folder || len(parts) > n.depth+1
		key := raw
		if folder {
			key += "/"
		}
		child := byName[key]
		if child == nil {
			name := source.CleanName(raw)
			child = &node{
				name:   name,
				raw:    key,
				path:   strings.TrimPrefix(n.path+"/"+name, "/"),
				folder: folder,
				depth:  n.depth + 1,
			}
			byName[key] = child
		}
		child.entries = append(child.entries, e)
	}
	return slices.SortedFunc(maps.Values(byName), func(a, b *node) int {
		return cmp.Or(strings.Compare(a.name, b.name), strings.Compare(a.raw, b.raw))
	})
}

// renamed returns the entries as if the node were called name. A folder with no name is the top.
func (n *node) renamed(name string) []source.Entry {
	entries := make([]source.Entry, 0, len(n.entries))
	for _, e := range n.entries {
		parts := split(e.Path)
		below := strings.Join(parts[min(n.depth, len(parts)):], "/")
		if name == "" && below == "" && e.Err == nil {
			continue
		}
		// Not path.Join, which would resolve the ".." that the entry is refused for.
		e.Path = strings.Trim(name+"/"+below, "/")
		entries = append(entries, e)
	}
	return entries
}

// text reads a small file, and returns "" if it cannot.
func (n *node) text(limit int64) string {
	data, _ := n.entries[0].Data(limit)
	decoded, _ := text.Decode(data)
	return text.NormalizeNewlines(decoded)
}

func (n *node) hasExtension(list string) bool { return !n.folder && among(path.Ext(n.name), list) }

func (n *node) isLink() bool { return !n.folder && n.entries[0].IsLink() }

func isZip(name string) bool { return strings.EqualFold(path.Ext(name), ".zip") }

// among reports whether a list of lower-case words holds this one, in any case.
func among(word, list string) bool {
	return slices.Contains(strings.Fields(list), strings.ToLower(word))
}
