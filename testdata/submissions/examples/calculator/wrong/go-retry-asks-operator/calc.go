package main

import (
	"bufio"
	"fmt"
	"os"
	"strconv"
	"strings"
)

var in = bufio.NewScanner(os.Stdin)

func ask(question string) (string, bool) {
	fmt.Println(question)
	ok := in.Scan()
	return strings.TrimSpace(in.Text()), ok
}

func main() {
	total := 0
	for {
		op, ok := ask("Which operator?")
		if !ok || op == "q" {
			break
		}
		if op != "+" && op != "-" && op != "*" {
			fmt.Println("That is not an operator.")
			continue
		}
		text, _ := ask("Which number?")
		n, err := strconv.Atoi(text)
		if err != nil {
			fmt.Println("That is not a whole number.")
			continue
		}
		switch op {
		case "+":
			total += n
		case "-":
			total -= n
		case "*":
			total *= n
		}
		fmt.Println("Total:", total)
	}
	fmt.Println("Final total:", total)
}
