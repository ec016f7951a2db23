package suite

import (
	"strings"

	"github.com/umpire/umpire/internal/lists"
	"github.com/umpire/umpire/internal/text"
)

const mostLines, longestLine = 10, 300

var (
	// varying matches addresses, identity hash codes and the names of temporary folders.
	varying = text.Pattern(`(\bat 0x)[0-9a-fA-F]+|([\w$;]@)[0-9a-f]{5,8}\b|(\bid=')\d{8,}|` +
		`\.\.\.(?:0?x)?[0-9a-f]{6,12}(>)|(\btmp)[a-z0-9_]{8}\b|(\bjunit-?)\d{6,}|` +
		`(\bpytest-of-)[^/\s]+|(\$\$Lambda)[$/\w]+`)
	place = text.Pattern(`(?m)^at \S.*:\d+\n?\z`)
)

// tidy makes a driver's message short, and the same in every run. Dir is the working folder.
func tidy(message, dir string) string {
	if dir != "" {
		message = strings.NewReplacer(dir+"/", "", dir+`\`, "", dir, ".").Replace(message)
	}
	message = varying().ReplaceAllString(text.Valid([]byte(message)), "$1$2$3$5$6$7$8...$4")
	lines := lists.Where(strings.Split(message, "\r"), func(line string) bool { return strings.TrimSpace(line) != "" })
	if len(lines) > mostLines { // the last may say where it happened
		lines = append(lines[:mostLines-2], "...", lines[len(lines)-1])
	}
	return strings.Join(lists.Map(lines, func(line string) string {
		return text.Clip(strings.TrimRight(line, " \t"), longestLine)
	}), "\n")
}

// WithoutPlace is the message without its last line, if that says where in the program the test failed.
func (r Result) WithoutPlace() string { return place().ReplaceAllString(r.Message, "") }
