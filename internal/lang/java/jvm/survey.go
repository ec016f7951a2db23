package jvm

import (
	"slices"
	"strings"

	"github.com/umpire/umpire/internal/lang/java/jvm/classfile"
	"github.com/umpire/umpire/internal/lists"
)

// A survey is what the class files tell of a program.
type survey struct {
	// warmable says that a warm JVM can stand in for fresh ones.
	warmable bool
	// stateless says that no class has static state, so that one copy serves every case.
	stateless              bool
	files, settings, polls bool
	// temporary says that the program makes temporary files.
	temporary bool
	// own and shared are the submission's classes and ours, retargeted.
	own, shared map[string][]byte
	// reopened is what rewindable has made of own.
	reopened map[string][]byte
}

func surveyOf(c Config, shared map[string][]byte) survey {
	s := survey{warmable: true, stateless: true}
	parsed := map[string]*classfile.Class{}
	s.shared = s.retarget(c, shared, parsed, func(string) bool { return true })
	s.own = s.retarget(c, c.Classes, parsed, c.trusts)
	namesDevice, threadCalls := false, map[string]bool{}
	for _, class := range parsed {
		name := strings.ReplaceAll(class.Name, "/", ".")
		_, own := c.Classes[name]
		trusted := !own || c.trusts(name)
		s.stateless = s.stateless && (!own || !hasState(class))
		if hasFinalizer(class) || !trusted && strings.HasPrefix(name, "umpire.") {
			s.warmable = false
		}
		for _, ref := range class.Refs {
			for _, ref.Owner = range outsideOwners(parsed, ref) {
				s.note(c.classify(ref), trusted)
				s.temporary = s.temporary || strings.HasPrefix(ref.Name, "createTemp")
				if ref.Owner == "java/lang/Thread" && !trusted {
					threadCalls[ref.Name] = true
				}
			}
		}
		s.temporary = s.temporary || slices.Contains(class.Strings, "java.io.tmpdir")
		namesDevice = namesDevice || slices.ContainsFunc(class.Strings, func(text string) bool {
			return strings.Contains(text, "/dev/") || strings.Contains(text, "/proc/")
		})
	}
	// /dev/stdin and its like lead past our streams.
	bypassesStreams := s.files && namesDevice
	// Our main thread never ends.
	mayAwaitMain := threadCalls["currentThread"] && (threadCalls["join"] || threadCalls["isAlive"])
	s.warmable = s.warmable && !bypassesStreams && !mayAwaitMain
	// A harness or a driver may look at the classes.
	if !s.stateless && !s.files && !s.settings && !c.hosts() {
		s.reopened = rewindable(s.own)
	}
	return s
}

// platformExits are the calls that would end the toolkit. Exits.java stands in for them.
var platformExits = []classfile.Ref{
	{Owner: "javafx/application/Platform", Name: "exit", Type: "()V"},
	{Owner: "javafx/application/Platform", Name: "setImplicitExit", Type: "(Z)V"},
}

// retarget sends the uses of some members to our stand-ins for them.
func (s *survey) retarget(
	c Config, classes map[string][]byte, parsed map[string]*classfile.Class, trusted func(string) bool,
) map[string][]byte {
	const system = "java/lang/System"
	exit := classfile.Ref{Owner: system, Name: "exit", Type: "(I)V"}
	changed := make(map[string][]byte, len(classes))
	for name, data := range classes {
		changed[name] = data
		class, err := classfile.Parse(data)
		if err != nil {
			s.warmable = false
			continue
		}
		parsed[class.Name] = class
		if trusted(name) {
			data = s.redirect(data, "umpire/jvm/Streams", exit,
				classfile.Ref{Owner: system, Name: "out", Type: "Ljava/io/PrintStream;"},
				classfile.Ref{Owner: system, Name: "setOut", Type: "(Ljava/io/PrintStream;)V"})
		} else {
			data = s.redirect(data, "umpire/jvm/Exit", exit)
		}
		if c.Windows != nil {
			data = s.redirect(data, "umpire/fx/Exits", platformExits...)
		}
		changed[name] = data
	}
	return changed
}

func (s *survey) redirect(data []byte, owner string, members ...classfile.Ref) []byte {
	for _, from := range members {
		class, err := classfile.Parse(data)
		if err != nil {
			break
		}
		changed, ok := class.Retarget(from, owner)
		if !ok {
			s.warmable = false
			break
		}
		data = changed
	}
	return data
}

func (c Config) classify(ref classfile.Ref) use {
	if c.Windows != nil {
		return classifyWindowed(ref)
	}
	return classify(ref)
}

func (s *survey) note(u use, trusted bool) {
	s.files = s.files || u == files
	s.settings = s.settings || u == settings
	s.polls = s.polls || u == polling
	if u == hazard || u == reflective && !trusted {
		s.warmable = false
	}
}

// outsideOwners returns the classes outside the program that ref may lead to.
func outsideOwners(parsed map[string]*classfile.Class, ref classfile.Ref) []string {
	declares := func(m classfile.Member) bool { return m.Name == ref.Name && m.Type == ref.Type }
	reached := lists.Reach(ref.Owner, func(name string) []string {
		class := parsed[name]
		if class == nil || slices.ContainsFunc(class.Methods, declares) || slices.ContainsFunc(class.Fields, declares) {
			return nil
		}
		return class.Supers
	})
	return lists.Where(reached, func(name string) bool { return parsed[name] == nil })
}

// hasState is false if every static field is a constant that the compiler worked out.
func hasState(c *classfile.Class) bool {
	return slices.ContainsFunc(c.Fields, func(f classfile.Member) bool { return f.Static && !f.Final }) ||
		slices.ContainsFunc(c.Methods, func(m classfile.Member) bool { return m.Name == classfile.Initialiser })
}

// hasFinalizer tells whether the collector could run a class's code during a later case.
func hasFinalizer(c *classfile.Class) bool {
	return slices.ContainsFunc(c.Methods, func(m classfile.Member) bool {
		return m.Name == "finalize" && m.Type == "()V"
	})
}
