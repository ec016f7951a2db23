//go:build !student

package demo

import "embed"

//go:embed programs
var programs embed.FS
