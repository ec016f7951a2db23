package jvm

import (
	"slices"
	"strings"

	"github.com/umpire/umpire/internal/lang/java/jvm/classfile"
)

// This file spares a program with static fields a new copy of its classes for each case, which doubles the cost
// since nothing of it stays compiled. Its fields are cleared and set again instead. That happens before main, and
// not when a class is first used, so it is done only where the moment cannot matter.

// rewinder is the initialiser's new name, as in Statics.java.
const rewinder = "umpire$statics"

// rewindable returns the program's classes with their initialisers reopened, or nil if that could be noticed.
func rewindable(own map[string][]byte) map[string][]byte {
	reopened := map[string][]byte{}
	for name, data := range own {
		class, err := classfile.Parse(data)
		if err != nil || slices.ContainsFunc(class.Refs, movesStreams) {
			return nil
		}
		if reopened[name] = data; !hasState(class) {
			continue
		}
		var ok bool
		if reopened[name], ok = class.Reopen(rewinder); !ok || !startsAlike(class) {
			return nil
		}
	}
	return reopened
}

func movesStreams(ref classfile.Ref) bool {
	return ref.Owner == "java/lang/System" && among(ref.Name, "setIn setOut setErr")
}

// startsAlike reports whether a class's initialiser only builds values, from nothing that a program can change.
func startsAlike(class *classfile.Class) bool {
	at := slices.IndexFunc(class.Methods, func(m classfile.Member) bool { return m.Name == classfile.Initialiser })
	if at < 0 {
		return true
	}
	refs, ok := class.Uses(class.Methods[at])
	return ok && !class.Interface && !slices.ContainsFunc(refs, func(ref classfile.Ref) bool {
		isIt := func(f classfile.Member) bool { return f.Name == ref.Name && f.Type == ref.Type }
		return !builds(ref) && (ref.Owner != class.Name || !slices.ContainsFunc(class.Fields, isIt))
	})
}

// builds reports whether a member of the JDK neither reads nor prints.
func builds(ref classfile.Ref) bool {
	name, _, _ := strings.Cut(strings.TrimPrefix(ref.Owner, "java/"), "$")
	switch {
	case !strings.HasPrefix(ref.Owner, "java/"):
		return false
	case name == "lang/System":
		return among(ref.Name, "in out err lineSeparator")
	case among(name, `util/Scanner io/BufferedReader io/InputStreamReader io/BufferedInputStream io/StreamTokenizer
		io/PrintWriter io/BufferedWriter io/OutputStreamWriter io/BufferedOutputStream`):
		return among(ref.Name, "<init> useLocale useDelimiter")
	}
	return ref.Name == "desiredAssertionStatus" || among(name, `lang/String lang/StringBuilder lang/Math lang/Integer
		lang/Long lang/Double lang/Character lang/Boolean math/BigInteger math/BigDecimal text/DecimalFormat
		nio/charset/StandardCharsets util/Locale util/Random util/regex/Pattern util/Arrays util/Collections util/List
		util/Set util/Map util/ArrayList util/LinkedList util/ArrayDeque util/Stack util/Vector util/PriorityQueue
		util/HashMap util/TreeMap util/LinkedHashMap util/HashSet util/TreeSet util/LinkedHashSet`)
}
