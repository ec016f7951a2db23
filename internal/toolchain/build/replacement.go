package build

// Original stands in a Replacement for the student's own code.
const Original = "$original"

// A Replacement changes the student's Java for the harness alone.
type Replacement struct {
	// Name is that of the methods whose bodies, or the variables whose values, are
	// replaced in Class.
	Class, Name string
	// With is one line that has Original once.
	With string
}
