package acceptance

// A mistake turns the correct C program into a wrong one that still prints the
// sample. Each breaks a graded ruling, and none relies on undefined behaviour.
type mistake struct{ name, old, replacement string }

// Pieces of the C program that several mistakes replace.
const (
	pricing     = "return winner >= loser"
	nameTest    = "strcmp(players[at].name, name) == 0"
	endTest     = `strcmp(name, "FINISHED!") == 0`
	skipResults = "while (read_int() != 0) continue;"
	playResults = "for (; result != 0; result = read_int()) play(&players[found], result);"
	readName    = "players[i].name = read_word();"
	storeRating = "players[k].rating = updated;"
	firstList   = `print_players("Current List");`
	secondList  = `print_players("Updated List");`
)

var bandEdgeMistakes = []mistake{
	{"edges belong to the next band", "difference > edges[band]", "difference >= edges[band]"},
	{"edge 12 is 13", "{12,", "{13,"},
	{"edge 37 is 36", " 37,", " 36,"},
	{"edge 62 is 63", " 62,", " 63,"},
	{"edge 87 is 86", " 87,", " 86,"},
	{"edge 112 is 113", " 112,", " 113,"},
	{"edge 137 is 136", " 137,", " 136,"},
	{"edge 162 is 163", " 162,", " 163,"},
	{"edge 187 is 186", " 187,", " 186,"},
	{"edge 212 is 213", " 212,", " 213,"},
	{"edge 237 is 238", " 237}", " 238}"},
	{"edges are off in losses only", "price(-result, own)", "price(-result + 1, own)"},
	{"one edge is off in upsets only", pricing, "if (loser - winner == 138) band--;" + pricing},
}

// otherMistakes are listed under the one rule that each must cost.
var otherMistakes = map[string][]mistake{
	"bands": {
		{"expected win at 63 is 4", "6, 5, 4,", "6, 4, 4,"},
		{"expected win at 163 is 1", "2, 2, 1,", "2, 1, 1,"},
		{"expected win at 213 is 0", "1, 1, 0}", "1, 0, 0}"},
		{"upset at 38 is 12", "10, 13,", "10, 12,"},
		{"upset at 188 is 45", "40, 45,", "45, 45,"},
		{"equal ratings are worth nothing", pricing, "if (difference == 0) return 0;" + pricing},
	},
	"range": {
		{"last band ends at 1000", pricing, "if (difference > 1000) band = 0;" + pricing},
		{"ratings stop at 100", storeRating, "players[k].rating = updated < 100 ? 100 : updated;"},
		{"ratings stop at 3000", storeRating, "players[k].rating = updated > 3000 ? 3000 : updated;"},
	},
	"pre-tournament": {
		{"priced from the running total", "own = p->rating;", "own = p->rating + p->change;"},
		{"only wins use the running total", "price(own, result)", "price(own + p->change, result)"},
	},
	"final-list": {
		{"a win overwrites the total", "p->change += points", "p->change = points"},
		{"no adjustment clears the total", "if (points == 0) {", "if (points == 0) { p->change = 0;"},
		{"total kept in a byte", "int change;", "signed char change;"},
	},
	"names": {
		{
			"three unknown results are skipped at most", skipResults, "for (int n = 0; n < 4 && read_int() != 0; " +
				"n++) continue;",
		},
		{"unknown line skipped with a short buffer", skipResults, "char rest[32]; fgets(rest, sizeof rest, stdin);"},
		{"unknown name on the first line ends the run", skipResults, "if (number == 1) exit(0);" + skipResults},
		{"a prefix finds a player", nameTest, "strncmp(players[at].name, name, strlen(name)) == 0"},
		{"a longer name finds a player", nameTest, "strncmp(players[at].name, name, strlen(players[at].name)) == 0"},
		{"a part finds a player", nameTest, "strstr(players[at].name, name)"},
		{"FINISHED ends the results", endTest, `strncmp(name, "FINISHED", 8) == 0`},
		{"a part of the end marker ends the results", endTest, `strstr("FINISHED!", name) != NULL`},
		{"any F ends the results", endTest, "name[0] == 'F'"},
		{"no more lines than players", "!is_end(name);", "!is_end(name) && lines < count;"},
		{"names are cut to ten letters", "char word[4096];", "char word[11];"},
	},
	"first-last": {
		{"first player is never found", "found < 0", "found <= 0"},
		{"first player is not updated", "int k = 0;", "int k = 1;"},
		{"last player is not updated", "k < count;", "k < count - 1;"},
	},
	"empty": {
		{"no players ends the run", firstList, "if (count == 0) return 0;" + firstList},
		{"no results omits the updated list", secondList, "if (lines > 0) " + secondList},
		{"first result line is taken for granted", "!is_end(name);", "lines == 0 || !is_end(name);"},
		{
			"no matches omits the player", "int result = read_int();", "int result = read_int(); " +
				"if (result == 0) return;",
		},
		{"a lone 0 counts as a match", playResults, "if (result == 0) play(&players[found], 0);" + playResults},
	},
	"large": {
		{"room for 100 players", "count = read_int();", "count = read_int(); if (count > 100) abort();"},
		{"search covers 128 players", "at < count;", "at < count && at < 128;"},
		{
			"room for 20 matches", playResults, "for (int n = 0; result != 0; " +
				"result = read_int()) if (n++ < 20) play(&players[found], result);",
		},
	},
	"spaces": {
		{"one space between fields", "while (isspace(c)) c = getchar();", ""},
		{
			"name is the rest of the line", readName, `players[i].name = calloc(4096, 1); ` +
				`scanf("%4095[^\r\n]", players[i].name);`,
		},
	},
	"wording": {
		{"names are put in capitals", "word[length++] = (char)c", "word[length++] = (char)toupper(c)"},
		{
			"unknown names are echoed in capitals", "if (found < 0) {", "if (found < 0) { for (char *c = name; *c; " +
				"c++) *c = toupper(*c);",
		},
	},
}
