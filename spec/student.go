//go:build student

package spec

import "embed"

// FS is empty in a build for students.
var FS embed.FS
