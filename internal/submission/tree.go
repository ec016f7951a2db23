// Package submission reads what a student handed in into memory, and undoes the
// accidents of how it was packed and saved. The originals are never modified.
package submission

// A File is one file of a submission.
type File struct {
	// Path is relative, with forward slashes, and never leaves the submission.
	Path string
	Data []byte
}

// A Tree is a submission, tidied: source files are UTF-8, and clutter is gone.
type Tree struct {
	// Files are sorted by path.
	Files []File
	// Repairs say in a sentence each what was changed or left out.
	Repairs []string
}
