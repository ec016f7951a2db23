package text

import (
	"testing"

	"golang.org/x/text/encoding/htmlindex"
)

// savedAs returns a line of C that prints the words, and the same line in an encoding.
func savedAs(t *testing.T, name, words string) (string, []byte) {
	t.Helper()
	line := `printf("` + words + `: %d\n", n);`
	e, err := htmlindex.Get(name)
	if err != nil {
		t.Fatal(err)
	}
	saved, err := e.NewEncoder().Bytes([]byte(line))
	if err != nil {
		t.Fatal(err)
	}
	return line, saved
}

func TestEncodingIsGuessedFromAFewWords(t *testing.T) {
	for name, texts := range map[string][]string{
		"Windows-1252": {
			"Määrä", "yö", "åäöÅÄÖ", `Hyvää päivää\n`, "Größe", "äöüÄÖÜß", "à\u00a0", "élève", "¿Qué año?", "ações",
			"Søren Hélène José", "20 °C", "5 €", "m³", "µm", "“ok”",
		},
		"GBK":          {"差", "平均分", "请输入两个整数", "水仙花数"},
		"Big5":         {"總和", "請輸入成績"},
		"Shift-JIS":    {"合計", "表示", "数を入力してください"},
		"EUC-JP":       {"数を入力してください"},
		"EUC-KR":       {"합계", "숫자를 입력하세요"},
		"Windows-1251": {"Сумма", "Введите число", "Відповідь"},
		"KOI8-R":       {"Введите первое число"},
		"Windows-1250": {"Błąd", "Średnia wartość", "Největší číslo"},
		"Windows-1253": {"Δώσε έναν αριθμό"},
		"Windows-1254": {"Sayıları giriş sırası"},
	} {
		for _, words := range texts {
			line, saved := savedAs(t, name, words)
			if got, encoding := Decode(saved); got != line || encoding != name || !IsGuess(encoding) {
				t.Errorf("%s in %s was read as %s in %s", line, name, got, encoding)
			}
		}
	}
}

func TestExpectedWordsSettleADoubt(t *testing.T) {
	for words, name := range map[string]string{
		"Počet": "Windows-1250", "Średnia": "Windows-1250", "Sumă": "Windows-1250", "НЕТ": "Windows-1251",
		"예": "EUC-KR", "顏色": "Big5", "Değer": "Windows-1254", "àèìòù ÆØÅ": "Windows-1252",
	} {
		line, saved := savedAs(t, name, words)
		if got, _ := DecodeLike(saved, words+": 3\n"); got != line {
			t.Errorf("%s in %s was read as %s", line, name, got)
		}
	}
}

func TestOneBadByteDoesNotGarbleUTF8(t *testing.T) {
	got, _ := Decode([]byte("// \xe5\nputs(\"Keskimäärä, 平均\");"))
	if want := "// \ufffd\nputs(\"Keskimäärä, 平均\");"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
