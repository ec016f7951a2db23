// Package spec holds the built-in assignments, in the format that instructors write.
package spec

import "embed"

// FS has one folder for each assignment, with its assignment.toml at the top.
//
//go:embed */*
var FS embed.FS
