package tabletennis

import "fmt"

// TableNumbers names every cell and edge of the table, for a test to change.
func TableNumbers() map[string]*int {
	numbers := map[string]*int{}
	for i := range table {
		numbers[fmt.Sprintf("row %d expected", i+1)] = &table[i].expected
		numbers[fmt.Sprintf("row %d upset", i+1)] = &table[i].upset
		if open := i == len(table)-1; !open {
			numbers[fmt.Sprintf("row %d edge", i+1)] = &table[i].upTo
		}
	}
	return numbers
}
