//go:build !student

package spec

import "embed"

// FS has one folder for each assignment, with its assignment.toml at the top.
//
//go:embed */*
var FS embed.FS
