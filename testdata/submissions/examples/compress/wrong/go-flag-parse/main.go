package main

import (
	"flag"
	"log"
	"os"
)

func main() {
	flag.Parse()
	if flag.NArg() != 2 {
		log.Fatal("need an input file and an output file")
	}
	data, err := os.ReadFile(flag.Arg(0))
	if err != nil {
		log.Fatal(err)
	}
	var out []byte
	for _, b := range data {
		if n := len(out); n > 0 && out[n-1] == b && out[n-2] < 255 {
			out[n-2]++
		} else {
			out = append(out, 1, b)
		}
	}
	if err := os.WriteFile(flag.Arg(1), out, 0o644); err != nil {
		log.Fatal(err)
	}
}
