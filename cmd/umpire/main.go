// Umpire checks programs against the specification of a programming assignment.
// Run `umpire --help` for its commands.
package main

import "github.com/umpire/umpire/internal/cli"

func main() { cli.Main() }
