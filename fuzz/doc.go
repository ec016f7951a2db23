// Package fuzz holds a native fuzz target for each parser and judge, and no code
// to import. `go test ./fuzz` replays the corpus in testdata/fuzz; `make fuzz`
// searches with every target, and this searches with one:
//
//	go test ./fuzz -run '^$' -fuzz '^FuzzParse$' -fuzztime 5m
//
// A failing input is saved in the corpus. Commit it with the fix.
package fuzz
