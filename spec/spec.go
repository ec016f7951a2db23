// Package spec holds the built-in assignments, in the format that instructors write.
package spec

import "embed"

// FS has one folder for each assignment, with its assignment.toml at the top.
//
//go:embed table-tennis
var FS embed.FS
