//go:build !amd64

package sandbox

func oldCalls() legacyCalls { return legacyCalls{} }
