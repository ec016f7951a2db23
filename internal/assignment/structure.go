package assignment

type structureTable struct{}

// Structure is what the assignment demands of the shape of Java source code.
type Structure struct{}

func (l *loader) readStructure() error { return nil }
