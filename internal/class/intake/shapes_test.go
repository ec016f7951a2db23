package intake_test

import (
	"fmt"
	"strings"
	"testing"
)

const (
	app  = "import u;u.f()"
	util = "def f():0"
)

func TestTranslatedBlackboard(t *testing.T) {
	const first, second = "_2025-03-04-21-15-09", "_2025-03-05-08-00-00"
	for word, labels := range map[string]string{
		"Versuch":   "Name: Li Wei (l_w)\nDateien:\n\tUrsprünglicher Dateiname: u.py\n\tDateiname: ",
		"tentative": "Nom\u00a0: Li Wei (l_w)\nFichiers :\n\tNom de fichier d'origine : u.py\n\tNom de fichier : ",
		"尝试":        "名称：Li Wei（l_w）\n文件：\n\t原始文件名：u.py\n\t文件名：",
	} {
		who := "Ü_1_l_w_" + word
		expectPacked(t, "gradebook", files{
			who + first + ".txt": labels + who + first + "_75.py\n", who + first + "_75.py": util,
			who + second + "_a.py": app, "Ü_1_bo_" + word + first + "_a.py": "b",
		}, `
blackboard
bo (bo) 2025-03-04 21:15:09: a.py=b
l_w (Li Wei) 2025-03-05 08:00:00: a.py=`+app+` u.py=`+util+`
unused `+who+first+`.txt [l_w]: Blackboard's receipt, with any text entry`)
	}
}

func TestBrightspaceSeparatorsAndParts(t *testing.T) {
	for _, pattern := range []string{
		"%d-70 - Al May-Li - Oct 3, 2025 %s PM/%s",
		"%d-70 - B0042_Al_May-Li_Oct 3, 2025 %s PM_%s",
		"%d-70 - B0042 - Al May-Li - Oct 3, 2025 %s PM - %s",
		"%d-70_Al May-Li_20250042_Oct_3_2025_%s_PM_%s",
		"%d-70-Al May-Li-3 October 2025 %s PM-%s",
		"%d-70 – Al May-Li – 2025-10-03 %sPM – %s",
		"%d-70 - Al May-Li - Friday, October 3, 2025 %s PM - %s",
	} {
		t.Run(pattern, func(t *testing.T) {
			name := func(user int, time, file string) string { return fmt.Sprintf(pattern, user, time, file) }
			old, _, _ := strings.Cut(name(12, "959", "a.zip"), "/")
			expectPacked(t, "Download", files{
				name(11, "959", "u.py"): util, name(11, "1000", "a.py"): app,
				name(12, "959", "a.zip"):  files{"a.py": "old"}.zipped(),
				name(12, "1000", "b.zip"): files{"b.py": "b"}.zipped(),
			}, `
brightspace
11 (Al May-Li) 2025-10-03 22:00:00: a.py=`+app+` u.py=`+util+`
12 (Al May-Li) 2025-10-03 22:00:00: b.py=b
unused `+old+` [12]: an earlier attempt`)
		})
	}
}

func TestCanvasQuizzesAndNumberedGroups(t *testing.T) {
	for want, names := range map[string]string{
		"51 (al): a.py b.py, 52 (o_b): A.java": "al51_question_7_801_a.py " +
			"al51_question_8_802_b.py o_b52_question_7_803_A-1.java",
		"510 (g_1): a.py b.py, 520 (g_2): a.py":   "g_1_510_8001_a.py g_1_510_8002_b.py g_2_LATE_520_8003_a.py",
		"5100 (lab_101): a.py, 5200 (red): a.py":  "lab_101_5100_80001_a.py red_5200_80002_a.py",
		"510 (g_1): a.py, 520 (g_2): EMPTY":       "g_1_510_8001_a.py g_2_520_text.html",
		"510 (al): 2_a.py, 520 (bo): 01_a.py":     "al_510_8001_2_a.py bo_520_8002_01_a.py",
		"510 (al): 20251003_a.py, 520 (bo): a.py": "al_510_8001_20251003_a.py bo_520_8002_a.py",
	} {
		download := files{}
		for name := range strings.FieldsSeq(names) {
			download[name] = ""
		}
		d := open(t, download.zip(t, "submissions.zip"))
		var got []string
		for _, s := range d.Submissions {
			got = append(got, fmt.Sprintf("%s (%s): %s", s.ID, s.Name, strings.ReplaceAll(contents(s), "=", "")))
		}
		if strings.Join(got, ", ") != want || d.Layout != "canvas" || d.Warnings != nil {
			t.Errorf("want %q, got %q from %s, with %q", want, got, d.Layout, d.Warnings)
		}
	}
}

func TestEachPersonIsAMemberOnce(t *testing.T) {
	record := func(number int, people ...string) string {
		yaml := fmt.Sprintf("submission_%d:\n  :submitters:\n", number)
		for _, name := range people {
			yaml += fmt.Sprintf("  - :name: %s\n    :sid: 00%d\n    :email: %[1]s@x\n", name, name[0])
		}
		return yaml
	}
	for want, download := range map[string]files{
		"2 [{0067 C C@x}] 3 [{0065 A A@x} {0066 B B@x}] ": {
			"submission_metadata.yml": record(1, "A") + record(2, "B", "C") + record(3, "A", "B"),
			"submission_1/a.py":       "", "submission_2/a.py": "", "submission_3/a.py": "",
		},
		"cy [] red [{al Al } {bo b@x b@x}] ": {
			"g.csv": "github_username,roster_identifier,student_repository_name\n" +
				"al,Al,p-red\nbo,b@x,p-red\ncy,Cy,p-cy\n",
			"p-red/a.py": "", "p-cy/a.py": "",
		},
	} {
		got := ""
		for _, s := range open(t, download.zip(t, "x.zip")).Submissions {
			got += fmt.Sprintf("%s %v ", s.ID, s.Members)
		}
		if got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestWarnings(t *testing.T) {
	const lookalike = "look like an LMS's"
	for names, want := range map[string]string{
		"alice/a.py|bob_2025_01_hw1.py|2025-001 Cy/a.py|2025-10-03 di.py":   "",
		"lab_attempt_2.py|submission_1/a.py|a.pdf":                          "",
		"al_510_8001_a.py|bo_520_8002_a.py|notes.txt":                       "",
		"110-700 ~ Al ~ yesterday 2025/a.py|120-700 ~ Bo ~ today 2025/a.py": lookalike,
		"hw_1_al_2025-03-04-21-15-09_a.py|hw_1_bo_2025-03-04-21-15-09_a.py": lookalike,
		"Al_5501_abgabe_file/a.py|Bo_5502_abgabe_file/a.py":                 lookalike,
		"submission_7001/a.py|submission_7002/a.py":                         lookalike,
		"al_510_8001_a.py|bo/a.py|cy/a.py":                                  lookalike,
		"al_510_8001_a.py|bo_520_8002_a.py|cy-by-mail.py":                   `not judged: "cy-by-mail.py"`,
		"al_510_8001_20250001_a.py|bo_520_8002_20250002_a.py":               "a guess",
		"al/a.py|bo/a.py|cy=link":                                           `left out: "cy"`,
	} {
		download := files{}
		for name := range strings.SplitSeq(names, "|") {
			name, isLink := strings.CutSuffix(name, "=link")
			download[name] = map[bool]string{true: link}[isLink]
		}
		got := strings.Join(open(t, download.zip(t, "x.zip")).Warnings, "\n")
		if !strings.Contains(got, want) || want == "" && got != "" {
			t.Errorf("%s: want %q, got %q", names, want, got)
		}
	}
}

func TestAStudentsFolderDoesNotCountTowardTheLimits(t *testing.T) {
	deep := strings.Repeat("d/", 40) + "x"
	expectPacked(t, "week1", files{"al/a.py": "a", "al/" + deep: "", "bo/a.py": "b", "bo/e/" + deep: ""}, `
folder
al (al): a.py=a `+deep+`=
bo (bo): e/`+deep+` lies more than 40 folders deep; move it nearer the top`)
}
