package lang

// A Recipe is what an assignment says of how its programs are built.
type Recipe struct{}
