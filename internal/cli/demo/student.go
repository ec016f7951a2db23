//go:build student

package demo

import "embed"

// programs are solutions, so a build for students has none.
var programs embed.FS
