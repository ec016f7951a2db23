//go:build !linux

package sandbox

import "os"

func awaitBriefly(*os.File) {}
