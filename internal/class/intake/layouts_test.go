package intake_test

import (
	"strings"
	"testing"
)

const corrupt = "PK\x03\x04 cut short"

func TestPlainFolder(t *testing.T) {
	expectPacked(t, "week1", files{
		"Zoë O'Neil-Ruiz/src/Main.java": "a", "Zoë O'Neil-Ruiz/.git/HEAD": "x",
		"alice/main.py": "b", "alice.zip": files{"p/main.py": "c"}.zipped(),
		"bo_b.v2.py": "d", "carol.tar.gz": "", "dave/": "", "erin.zip": corrupt, "fay/Main.class": "x", "gus.rs": "e",
		"notes.pdf": "x", ".git/HEAD": "x", "old/class.json": "{}", "old/results/a.json": "{}",
	}, `
folder
Zoë O'Neil-Ruiz (Zoë O'Neil-Ruiz): Main.java=a
alice (alice): main.py=b
alice.zip (alice): main.py=c
bo_b.v2 (bo_b.v2): bo_b.v2.py=d
carol (carol): EMPTY
dave (dave): EMPTY
erin (erin): REFUSED damaged
fay (fay): EMPTY
gus (gus): gus.rs=e
unused .git []: a tool's folder
unused notes.pdf []: not a folder, a source file or an archive
unused old []: the results of an earlier run`)
}

func TestCanvas(t *testing.T) {
	expectPacked(t, "submissions", files{
		"doejane_4101_90001_Main.java": "a", "doejane_4101_90002_my_2_3_notes.txt": "n", "doejane_4101_text.html": "hi",
		"doejane_4102_90003_Main-2.java":        "b",
		"núñezjosé_LATE_4103_90004_my work.zip": files{"Main.java": "c"}.zipped(),
		"o_neil_4104_99999_Main.java":           "old", "o_neil_4104_100000_Main-1.java": "d",
		"roe_4105_90007_first.py": "old", "roe_late_4105_90008_second.py": "e",
		"poe_4106_90009_part-1.py": "f", "poe_4106_90010_part-2.py": "g",
		"url_4107_link.html": "x", "bad_4108_90011_p.zip": corrupt, "none_4109_90012_p.zip": "",
		"binary_4110_90013_Main.class": "x",
		"anon_k3Xz9_90014_a.py":        "h", "LATE_anon_12345_90015_a.py": "i",
		"emailed/Main.java": "x",
	}, `
canvas
12345 (anon) late: a.py=i
4101 (doejane): Main.java=a my_2_3_notes.txt=n
4102 (doejane): Main.java=b
4103 (núñezjosé) late: Main.java=c
4104 (o_neil): Main.java=d
4105 (roe) late: second.py=e
4106 (poe): part-1.py=f part-2.py=g
4107 (url): EMPTY
4108 (bad): REFUSED damaged
4109 (none): EMPTY
4110 (binary): EMPTY
k3Xz9 (anon): a.py=h
unused doejane_4101_text.html [4101]: a text entry
unused emailed []: not named like the rest of this download
unused o_neil_4104_99999_Main.java [4104]: an earlier attempt
unused roe_4105_90007_first.py [4105]: an earlier attempt`)
}

func TestMoodle(t *testing.T) {
	expectPacked(t, "CS1-Prog 1-77", files{
		"Jane Doe_5501_assignsubmission_file/p/A.java": "a", "Jane Doe_5501_assignsubmission_file/B.java": "b",
		"Jane Doe_5501_assignsubmission_onlinetext/onlinetext.html": "hi",
		"Jane Doe_5502_assignsubmission_file_/Main.java":            "c",
		"José Núñez-Li_5503_assignsubmission_file_my_main.py":       "d",
		"José Núñez-Li_5503_assignsubmission_file_util.py":          "e",
		"Teilnehmer_5504_assignsubmission_file/p.zip":               files{"Main.java": "f"}.zipped(),
		"Group 2_17_assignsubmission_file/a.c":                      "g",
		"Default group_assignsubmission_file/a.c":                   "h",
		"Sam Roe_s_roe@example.edu_5505_assignsubmission_file/a.c":  "i",
		"Al Text_5506_assignsubmission_onlinetext_onlinetext.html":  "x",
		"Bo Bad_5507_assignsubmission_file/p.zip":                   corrupt, "Cy None_5508_assignsubmission_file/": "",
	}, `
moodle
17 (Group 2): a.c=g
5501 (Jane Doe): B.java=b p/A.java=a
5502 (Jane Doe): Main.java=c
5503 (José Núñez-Li): my_main.py=d util.py=e
5504 (Teilnehmer): Main.java=f
5505 (Sam Roe) s_roe@example.edu: a.c=i
5506 (Al Text): EMPTY
5507 (Bo Bad): REFUSED damaged
5508 (Cy None): EMPTY
Default group (Default group): a.c=h
unused Jane Doe_5501_assignsubmission_onlinetext [5501]: a text entry`)
}

func TestBlackboard(t *testing.T) {
	const first, second = "_attempt_2025-03-04-21-15-09", "_attempt_2025-03-05-08-00-00"
	names := func(original string) string {
		return "\r\nFiles:\r\n\tOriginal filename: " + original + "\r\n\tFilename: Prog_1 b_j_doe" + first +
			"_a20b.py\r\n"
	}
	expectPacked(t, "gradebook_CS1", files{
		"j_doe" + first + ".txt": "\ufeffName: Jane Doe (j_doe)\r\nComments:" + names("imitated.py") +
			names("a b.py"),
		"j_doe" + first + "_a20b.py": "a", "j_doe" + first + "_notes.txt": "n",
		"jdoe2" + first + "_old.py": "old",
		"jdoe2" + second + ".txt":   "Name: Jane Doe (jdoe2)\n", "jdoe2" + second + "_new.py": "b",
		"jn-1" + first + ".txt":         "Name: Jos\xe9 (Pepe) N\xfa\xf1ez (jn-1)\n",
		"no_receipt" + first + "_p.zip": corrupt,
	}.under("Prog_1 b_"), `
blackboard
j_doe (Jane Doe) 2025-03-04 21:15:09: a b.py=a notes.txt=n
jdoe2 (Jane Doe) 2025-03-05 08:00:00: new.py=b
jn-1 (José (Pepe) Núñez) 2025-03-04 21:15:09: EMPTY
no_receipt (no_receipt) 2025-03-04 21:15:09: REFUSED damaged
unused Prog_1 b_j_doe`+first+`.txt [j_doe]: Blackboard's receipt, with any text entry
unused Prog_1 b_jdoe2`+first+`_old.py [jdoe2]: an earlier attempt
unused Prog_1 b_jdoe2`+second+`.txt [jdoe2]: Blackboard's receipt, with any text entry`)
}

func TestBrightspace(t *testing.T) {
	expectPacked(t, "Prog 1 Download May 14, 2025 1129 PM", files{
		"11-900 - Jane Doe - Sep 24, 2024 926 PM/Main.java":                 "old",
		"11-900 - Jane Doe - Oct 1, 2024 1205 AM/Main.java":                 "a",
		"12-900 - Jane Doe - Sep 24, 2024 1022 AM - x.py":                   "old",
		"12-900 - Jane Doe - Sep 24, 2024 1201 PM - my - a_1.py":            "b",
		"12-900 - Jane Doe - Sep 24, 2024 1201 PM - b.py":                   "c",
		"13-900 - 20240017 - José Núñez-Li- Sep 24, 2024 926\u202fPM/p.zip": corrupt,
		"14-900 - Zoé Roy - 1 août 2024 2126/a.c":                           "d",
		"14-900 - Zoé Roy - 30 juil. 2024 905/a.c":                          "old",
		"15-900 - Al One - 03_04_2025 926 PM/a.c":                           "e",
		"16-900 - Bo Two - 03_04_2025 926 PM/a.c":                           "x",
		"16-900 - Bo Two - 04_03_2025 926 PM/a.c":                           "y",
		"17-900 - Cy None - 2024-09-24 2126/":                               "",
		"index.html":                                                        "x",
	}, `
brightspace
11 (Jane Doe) 2024-10-01 00:05:00: Main.java=a
12 (Jane Doe) 2024-09-24 12:01:00: b.py=c my - a_1.py=b
13 (José Núñez-Li) 2024-09-24 21:26:00: REFUSED damaged
14 (Zoé Roy) 2024-08-01 21:26:00: a.c=d
15 (Al One): a.c=e
16 (Bo Two): REFUSED cannot be read
17 (Cy None) 2024-09-24 21:26:00: EMPTY
unused 11-900 - Jane Doe - Sep 24, 2024 926 PM [11]: an earlier attempt
unused 12-900 - Jane Doe - Sep 24, 2024 1022 AM - x.py [12]: an earlier attempt
unused 14-900 - Zoé Roy - 30 juil. 2024 905 [14]: an earlier attempt
unused index.html []: Brightspace's list of the submissions`)
}

func TestGitHubClassroom(t *testing.T) {
	clones := files{
		"prog-1-j-doe/Main.java": "a", "prog-1-j-doe/.git/HEAD": "x", "prog-1-jdoe2/Main.java": "b",
		"prog-1-team_a/a.py": "c", "prog-1-none/.git/HEAD": "x", "prog-1-bad/p.zip": corrupt,
	}
	expectPacked(t, "prog-1-submissions", clones, `
github
bad (bad): REFUSED damaged
j-doe (j-doe): Main.java=a
jdoe2 (jdoe2): Main.java=b
none (none): EMPTY
team_a (team_a): a.py=c`)

	roster := files{"grades.csv": "\ufeffGitHub_Username;roster_identifier;" +
		"student_repository_name;submission_timestamp\r\n" +
		"j-doe;Jane Doe;prog-1-j-doe;2025-03-04 21:15:09 UTC\r\n;;;\r\njdoe2;Jane Doe;prog-1-jdoe2\r\n" +
		"jn;José Núñez;prog-1-team_a;\r\nsr;;prog-1-team_a;\r\nnone;n@example.edu;prog-1-none;\r\n" +
		"gone;Al Gone;prog-1-gone;\r\n"}
	const want = `
github
bad (bad): REFUSED damaged
gone (Al Gone): REFUSED not in the
j-doe (Jane Doe) 2025-03-04 21:15:09: Main.java=a
jdoe2 (Jane Doe): Main.java=b
none (n@example.edu) n@example.edu: EMPTY
team_a (José Núñez, sr): a.py=c
unused grades.csv []: GitHub Classroom's list of students, read for their names`
	expectPacked(t, "prog-1-submissions", clones.with(roster), want)
	expect(t, describe(open(t, clones.under("prog-1-submissions/").with(roster).folder(t, "x")), ""), want)
	expect(t, describe(open(t, clones.with(roster).folder(t, "renamed")), ""), want)
}

func TestGradescope(t *testing.T) {
	expectPacked(t, "assignment_5_export", files{
		"submission_metadata.yml": `---
submission_7001:
  :submitters:
  - :name: Jane Doe
    :sid: '1001'
    :email: jane@example.edu
  :created_at: &1 2025-03-04 21:15:09.123456000 -08:00
  :results:
    output: !binary |-
      not base64 ` + strings.Repeat("x", 40_000) + `
    :submitters: 'two

'
  :history:
  - :created_at: 2025-03-01 10:00:00
submission_7002:
    :submitters:
        - {":name": Jane Doe, ":email": jane2@example.edu}
        - :name: "Jos\xE9 N\xFA\xF1ez-Li"
submission_999:
  :submitters:
  - :name: Jane Doe
    :email: jane@example.edu
submission_7003:
  :submitters:
  - :name: Al Gone
submission_7004:
  :submitters: [
`,
		"submission_7001/Main.java": "a", "submission_7002/a b.py": "b", "submission_999/Main.java": "old",
		"submission_7004/p.zip": corrupt, "submission_7005/": "",
	}, `
gradescope
7001 (Jane Doe) jane@example.edu 2025-03-04 21:15:09: Main.java=a
7002 (Jane Doe, José Núñez-Li) jane2@example.edu: a b.py=b
7003 (Al Gone): REFUSED not in the
7004 (7004): REFUSED damaged
7005 (7005): EMPTY
unused submission_999 [7001]: an earlier attempt
unused submission_metadata.yml []: Gradescope's list of the submissions`)
}
