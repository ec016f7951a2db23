package validator

import (
	"strings"
	"testing"
)

func TestDefault(t *testing.T) {
	for _, c := range []struct {
		flags, answer, output string
		accepted              bool
	}{
		{"", "Yes 1\n", "\n yES\v1", true},
		{"", "é\n", "É\n", false},
		{"", "a b\n", "a\u00a0b\n", false},
		{"", "1\n", "1.0\n", false},
		{"", "1\n", "1 1\n", false},
		{"", "", " \n", true},
		{"case_sensitive", "Yes\n", "yes\n", false},
		{"space_change_sensitive", "a b\n", "A b\n", true},
		{"space_change_sensitive", "a b\n", "a  b\n", false},
		{"space_change_sensitive", "a b\n", "a b", false},
		{"float_absolute_tolerance 0.5", "200\n", "2.005e2\n", true},
		{"float_absolute_tolerance 0.5", "200\n", "201\n", false},
		{"float_relative_tolerance 0.01", "-200\n", "-201\n", true},
		{"float_relative_tolerance 0.01", "0\n", "0.001\n", false},
		{"float_tolerance 0.01", "0 200\n", "0.001 201\n", true},
		{"float_tolerance 0.01", "1\n", "nan\n", false},
		{"float_tolerance 0.01", "1\n", "0x1p0\n", false},
	} {
		v, err := Default(strings.Fields(c.flags))
		if err != nil {
			t.Fatal(err)
		}
		if m := v.comparison.judge([]byte(c.answer), []byte(c.output)); (m == nil) != c.accepted {
			t.Errorf("%+v: got %+v", c, m)
		}
	}
}
