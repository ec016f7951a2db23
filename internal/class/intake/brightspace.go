package intake

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/umpire/umpire/internal/text"
)

const (
	brightspaceIDs = `^(?P<user>\d+)-(?P<assignment>\d+)`
	// Sites separate the fields as they like.
	anySeparator    = `[\pZ_,–—-]+`
	brightspaceTail = `(?P<hour>\d{1,2})[:_.h]?(?P<minute>\d\d)(?:[\pZ_]?(?P<half>[AaPp])\.? ?[Mm]\.?)?` +
		`(?:(?: ?[-–—] ?|_-_|[_ ])(?P<upload>.+)|\.\w+)?$`
	// Where the separator does not show where the date begins, its own form must.
	knownDate = `\d{4}\D\d\d?\D\d\d?日?|\d\d?[_.-]\d\d?[_.-]\d{4}|\pL+\.?[ _-]\d\d?,?[ _-]\d{4}|` +
		`\d\d?\.?[ _-](?:de )?\pL+\.?,?[ _-](?:de )?\d{4}`
)

var (
	brightspaceUsual = text.Pattern(brightspaceIDs +
		` ?- (?P<name>.+?) ?- (?P<day>[^-_]*?\b\d{4}\b[^-_]*?),? ` + brightspaceTail)
	brightspaceVaried = text.Pattern(brightspaceIDs +
		anySeparator + `(?P<name>.+?)` + anySeparator + `(?P<day>` + knownDate + `)` + anySeparator + brightspaceTail)
	studentNumber = text.Pattern(`^\pL{0,3}\d+` + anySeparator + `|` + anySeparator + `\pL{0,3}\d+$`)
	dateField     = text.Pattern(`\d+|\pL+`)
)

// monthStarts are how the months begin in English, French, Spanish, Portuguese, Dutch and German.
const monthStarts = "jan ene,feb fév fev,mar mär mrt maa,apr avr abr,may mai mei,jun juin,jul juil,aug aoû ago,sep " +
	"set,oct okt out,nov,dec déc dic dez"

func brightspace(nodes []*node) *class {
	c := newClass("brightspace")
	matches := map[*node]map[string]string{}
	users, names := map[string]bool{}, map[string]bool{}
	for _, n := range nodes {
		if m := matchBrightspace(n.name); m != nil {
			matches[n], users[m["user"]], names[m["name"]] = m, true, true
		}
	}
	// That the user's number comes first is unverified. If everyone has the same one, it does not.
	user := "user"
	if len(users) == 1 && len(names) > 1 {
		user = "assignment"
	}
	undated := map[*student]string{}
	for _, n := range nodes {
		m := matches[n]
		if m == nil {
			if n.name == "index.html" {
				c.leave(n, "Brightspace's list of the submissions")
			}
			continue
		}
		s := c.student(m[user]+"/"+m["name"], m[user], m["name"])
		p := part{node: n, as: m["upload"], attempt: brightspaceTime(m)}
		if p.as == "" && !n.folder {
			p.as = n.name
		}
		if p.attempt == "" {
			p.attempt, undated[s] = m["day"]+m["hour"]+m["minute"]+m["half"], m["day"]
		}
		c.give(s, p)
	}
	for _, s := range c.students {
		if undated[s] == "" {
			s.orderByTime()
		} else if len(s.attempts()) > 1 {
			s.refusal = fmt.Errorf("the date %s cannot be read, so the latest attempt is unknown; "+
				"remove the earlier ones, or download in English", show(undated[s]))
		}
	}
	return c
}

// matchBrightspace takes the first date in the name, since the uploaded file may be named after another.
func matchBrightspace(name string) map[string]string {
	m := match(name, brightspaceUsual())
	if varied := match(name, brightspaceVaried()); varied != nil && (m == nil || len(varied["name"]) < len(m["name"])) {
		m = varied
	}
	if m != nil {
		m["name"] = strings.ReplaceAll(studentNumber().ReplaceAllString(m["name"], ""), "_", " ")
	}
	return m
}

// brightspaceTime returns "" for a date that it cannot be sure of, such as 03_04_2025.
func brightspaceTime(m map[string]string) string {
	var year, month int
	var numbers []int
	fields := dateField().FindAllString(strings.ToLower(m["day"]), -1)
	for _, field := range fields {
		switch n, err := strconv.Atoi(field); {
		case err != nil:
			if i := monthIndex(field); i >= 0 {
				month = i + 1 // The last one, since a weekday such as mardi may come first.
			}
		case len(field) == 4:
			year = n
		default:
			numbers = append(numbers, n)
		}
	}
	if month == 0 && len(numbers) == 2 && fields[0] == strconv.Itoa(year) {
		month, numbers = numbers[0], numbers[1:]
	}
	if len(numbers) != 1 {
		return ""
	}
	hour, _ := strconv.Atoi(m["hour"])
	switch strings.ToLower(m["half"]) {
	case "a":
		hour %= 12
	case "p":
		hour = hour%12 + 12
	}
	stamp := fmt.Sprintf("%04d-%02d-%02d %02d:%s:00", year, month, numbers[0], hour, m["minute"])
	if _, err := time.Parse(timeLayout, stamp); err != nil {
		return ""
	}
	return stamp
}

func monthIndex(word string) int {
	return slices.IndexFunc(strings.Split(monthStarts, ","), func(starts string) bool {
		return slices.ContainsFunc(strings.Fields(starts), func(start string) bool {
			return strings.HasPrefix(word, start)
		})
	})
}
