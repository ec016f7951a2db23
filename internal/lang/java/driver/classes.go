package driver

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/umpire/umpire/internal/lang/snippet"
	"github.com/umpire/umpire/internal/lists"
	"github.com/umpire/umpire/internal/text"
)

// Classes are those of one program, by simple name.
type Classes struct {
	// Compiled holds binary names, and Broken the compiler's words.
	Compiled, Broken map[string]string
}

// The JDK's classes are few, so that none stands in for one that a student left out.
const (
	javaLang = " Object String StringBuilder Math Boolean Byte Character Short Integer Long Float Double Number " +
		"Comparable Iterable "
	javaUtil = " List ArrayList Collection Set HashSet Map HashMap Arrays Collections Objects "
)

// absent starts the reason that is sent to the driver in place of a type.
const absent = "?"

// resolve gives a type's binary name, with any brackets after it.
func (c Classes) resolve(typeName string, others map[string][]string) string {
	element := strings.TrimRight(typeName, "[]")
	name, _, _ := strings.Cut(element, "<")
	binary := c.find(append([]string{name}, others[name]...))
	if strings.HasPrefix(binary, absent) {
		return binary
	}
	return binary + typeName[len(element):]
}

func (c Classes) find(names []string) string {
	word := " " + names[0] + " "
	if strings.Contains(snippet.Primitives, word) || strings.HasPrefix(names[0], "java.") {
		return names[0]
	}
	broken := ""
	for i, name := range names {
		names[i] = name[strings.LastIndexByte(name, '.')+1:]
		binary, ok := c.known(names[i])
		if ok && !strings.HasPrefix(binary, absent) {
			return binary
		}
		broken = cmp.Or(broken, binary)
	}
	if broken != "" {
		return broken
	}
	if strings.Contains(javaLang, word) {
		return "java.lang." + names[0]
	} else if strings.Contains(javaUtil, word) {
		return "java.util." + names[0]
	}
	all := slices.Concat(slices.Sorted(maps.Keys(c.Compiled)), slices.Sorted(maps.Keys(c.Broken)))
	for _, name := range names {
		if i := slices.IndexFunc(all, func(have string) bool { return strings.EqualFold(have, name) }); i >= 0 {
			binary, _ := c.known(all[i])
			return binary
		}
	}
	return absent + "there is no class " + names[0] + nearest(text.Nearest(names[0], all))
}

func (c Classes) known(name string) (string, bool) {
	if words, ok := c.Broken[name]; ok {
		return absent + "class " + name + " does not compile:\n" + text.Clip(strings.TrimSpace(words), 2000), true
	}
	binary, ok := c.Compiled[name]
	return binary, ok
}

func nearest(match string) string {
	if match == "" {
		return ""
	}
	return "; the nearest is " + match
}

// lacking words the driver's report of a missing member: the class, the kind of member,
// the signature wanted, and then the signatures that the class has.
func lacking(s snippet.Snippet, report []string) string {
	class, kind, wanted, have := report[0], report[1], report[2], report[3:]
	name := func(signature string) string { return strings.SplitN(signature, "(", 2)[0] }
	var formerly, used []string
	for _, step := range s {
		used = append(used, step.Method())
		if step.Method() == name(wanted) {
			formerly = append(formerly, step.Formerly...)
		}
	}
	message := fmt.Sprintf("%s has no %s %s", class, kind, wanted)
	names := lists.Map(have, name)
	isFormer := func(n string) bool { return slices.Contains(formerly, n) }
	if i := slices.IndexFunc(names, isFormer); i >= 0 && !slices.Contains(names, name(wanted)) {
		return fmt.Sprintf("%s; %s is now %s, so rename it", message, names[i], name(wanted))
	}
	if i := slices.Index(names, text.Nearest(name(wanted), names)); i >= 0 {
		return message + nearest(have[i])
	}
	// A member that the snippet calls by its own name is no slip for this one.
	suspects := slices.DeleteFunc(have, func(signature string) bool {
		return signature[len(name(signature)):] != wanted[len(name(wanted)):] ||
			slices.Contains(used, name(signature)) || name(signature) == "toString"
	})
	if len(suspects) == 0 || kind != "method" {
		return message
	}
	return message + "; with these parameters it has " + strings.Join(suspects[:min(len(suspects), 5)], ", ")
}
