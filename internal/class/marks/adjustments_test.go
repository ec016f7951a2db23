package marks_test

import (
	"strings"
	"testing"
)

func TestAdjustmentsAsSpreadsheetsSaveThem(t *testing.T) {
	const clean = "id,name,manual_points,hours_late,comment\n0041,Jane,4.5,26.5,Très bien\n"
	utf16 := "\xff\xfe"
	for _, r := range strings.ReplaceAll(clean, ",", "\t") {
		utf16 += string([]byte{byte(r), 0})
	}
	for name, saved := range map[string]string{
		"clean":            clean,
		"BOM and CRLF":     "\ufeff" + strings.ReplaceAll(clean, "\n", "\r\n"),
		"CR":               strings.ReplaceAll(clean, "\n", "\r"),
		"Windows-1252":     strings.ReplaceAll(clean, "è", "\xe8"),
		"UTF-16 and tabs":  utf16,
		"semicolons":       "sep=;\nid;name;manual_points;hours_late;comment\n0041;Doe, Jane;4,5;26,50;Très bien",
		"quoted commas":    strings.ReplaceAll(clean, "4.5", `"4,5"`),
		"headings":         "Comments, Hours Late ,ID,Manual-Points\nTrès bien,26:30,0041, 4.5 \n",
		"titles and gaps":  "Prog 1, spring\n\n,,\n" + strings.ReplaceAll(clean, "\n", ",,\n,,,\n"),
		"an empty column":  "," + strings.Replace(clean, "\n", "\n,", 1),
		"lost zeros":       strings.ReplaceAll(clean, "0041", "41"),
		"an id as a float": strings.ReplaceAll(clean, "0041", "41.0"),
		"a guarded id":     strings.ReplaceAll(clean, "0041", "'0041"),
		"a formula id":     strings.ReplaceAll(clean, "0041", `="0041"`),
		"a bare quote":     strings.ReplaceAll(clean, "Jane", `Jane "JD" Doe`),
		"a student left":   clean + "99,Gone,,,\n",
	} {
		c := newCourse(t, "folder", "0041", "42").put("adjustments.csv", saved)
		// (15 + 4.5) less two days at 10%.
		if err := c.try(); err != nil || c.marks["0041"].Points != 15.6 || c.marks["0041"].Comment != "Très bien" ||
			c.marks["42"].Points != 15 {
			t.Errorf("%s: got %+v, %v", name, c.marks, err)
		}
	}
}

func TestIDsThatDifferInZeros(t *testing.T) {
	c := newCourse(t, "folder", "7", "007").put("adjustments.csv", "id,cap\n7,1\n007,2\n").publish()
	if c.marks["7"].Points != 1 || c.marks["007"].Points != 2 {
		t.Errorf("got %+v", c.marks)
	}
}

func TestBadAdjustmentsNameTheLineAndTheCure(t *testing.T) {
	for saved, want := range map[string]string{
		"student,cap\nann,1":    ":1: no column is headed id; start the file",
		"id,hours_lat\nann,1":   `:1: unknown column "hours_lat"; did you mean "hours_late"?`,
		"id,cap,Cap\n":          ":1: two columns are headed cap",
		"id,cap\n\nanne,1":      `:3: no student has the id "anne"; did you mean "ann"?`,
		"id,cap\n,1":            ":2: this row has no id",
		"id,cap\n7,1":           `:2: the id "7" could be 7 or 007`,
		"id,cap\n1.23457E+11,1": ":2: the spreadsheet has shortened an id",
		"id,cap\nann,1\nANN,2":  ":3: ann already has adjustments on line 2",
		"id,hours_late\nann,\"1,234\"": `:2: hours_late "1,234" could be thousands or decimals; ` +
			`write 1234 or 1,2340`,
		"id;hours_late\nann;1.234": "could be thousands or decimals",
		"id,cap\nann,90%":          `:2: cap "90%" is not a plain number`,
		"id,cap\nann,NaN":          "is not a plain number",
		"id,cap\nann,90":           "from 0 to 25",
		"id,score\nann,21":         "from 0 to 20",
		"id,manual_points\nann,45": "to 5, or leave",
		"id,manual_points,hours_late\nann,4,5,": ":2: this row has more cells than the header, " +
			"so 4,5 may be one number",
		"id,comment\nann,good, but late":        `:2: "but late" is in a column with no heading`,
		"id,comment\nann,\"good\n007,bad\n":     `:2: a cell starts with "`,
		"id,name,comment\nann,a\"b,\"c\n007,,d": `:2: a cell starts with "`,
		"ann,1\nid,cap\n":                       ":1: a student's row stands above the header",
		"PK\x03\x04":                            "save the sheet as CSV",
		"id\n" + strings.Repeat("a\n", 100_000): "over the limit of 100,000 rows",
		"id" + strings.Repeat(",", 1<<20):       ":1: this line is over the limit",
		strings.Repeat("a", 33<<20):             "over the limit of 32 MiB",
	} {
		c := newCourse(t, "folder", "ann", "7", "007").put("adjustments.csv", saved)
		if err := c.try(); err == nil || !strings.Contains(err.Error(), want) ||
			!strings.HasPrefix(err.Error(), c.dir.Path("adjustments.csv")) {
			t.Errorf("%.80q\n got: %v\nwant: %s", saved, err, want)
		}
	}
}

func TestEmptiedAdjustmentsAreNoticed(t *testing.T) {
	newCourse(t, "folder", "a").put("adjustments.csv", "").publish().wantWarnings("adjustments.csv is empty")
}
