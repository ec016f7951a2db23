package text

import (
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/japanese"
	"golang.org/x/text/encoding/korean"
	"golang.org/x/text/encoding/simplifiedchinese"
	"golang.org/x/text/encoding/traditionalchinese"
	"golang.org/x/text/encoding/unicode"
)

// A script is a language as it is saved in one encoding.
type script struct {
	name     string
	encoding encoding.Encoding
	kind     scriptKind
	// rarity is the bits of evidence that it takes to prefer this script to Windows-1252.
	rarity float64
	// letters are its characters beyond ASCII, in lower case, the most frequent first.
	letters string
	// mixed says that they are those of many languages, as in a list of names.
	mixed bool
	// common is the first and last code of the characters in everyday use, in an ideographic script.
	common [2]string
}

type scriptKind int

const (
	latin scriptKind = iota
	alphabetic
	ideographic
)

func western(letters string) *script {
	return &script{name: "Windows-1252", encoding: charmap.Windows1252, letters: letters}
}

func central(letters string) *script {
	return &script{name: "Windows-1250", encoding: charmap.Windows1250, rarity: 3, letters: letters}
}

func eastern(name string, e encoding.Encoding, rarity float64, letters, firstCommon, lastCommon string) *script {
	common := [2]string{firstCommon, lastCommon}
	return &script{name: name, encoding: e, kind: ideographic, rarity: rarity, letters: letters, common: common}
}

var scripts = []*script{
	western("äöåüßé"),
	western("éèàêçôîùûâëïœ"),
	western("óáíéñúü¿¡"),
	western("ãçáéíóõêúâàô"),
	western("èàùòìéóíç"),
	western("åøæéäöü"),
	western("ðíáóéþæúöý"),
	western("äõüöšž"),
	western("ëéïèöü"),
	{name: "Windows-1252", encoding: charmap.Windows1252, mixed: true, letters: "éüöäáíóèñçëøåúãßïôâêàæîòìõûùðþ"},
	central("łężóąśćńź"),
	central("íáéřěýčžšůúňťď"),
	central("áíéýčžšťúľňôóäď"),
	central("áéóőöíüúű"),
	central("čšžćđ"),
	central("ăşţîâ"),
	{name: "ISO-8859-2", encoding: charmap.ISO8859_2, rarity: 6, letters: "łężóąśćńź"},
	{name: "ISO-8859-2", encoding: charmap.ISO8859_2, rarity: 6, letters: "íáéřěýčžšůúňťď"},
	{name: "Windows-1254", encoding: charmap.Windows1254, rarity: 2, letters: "ıüşçğöiâ"},
	{name: "Windows-1257", encoding: charmap.Windows1257, rarity: 6, letters: "ėšųįžąūčę"},
	{name: "Windows-1257", encoding: charmap.Windows1257, rarity: 6, letters: "āēīšūņļžķģč"},
	{name: "Windows-1251", encoding: charmap.Windows1251, kind: alphabetic, rarity: 2, letters: cyrillic},
	{name: "KOI8-R", encoding: charmap.KOI8R, kind: alphabetic, rarity: 8, letters: cyrillic},
	{name: "CP866", encoding: charmap.CodePage866, kind: alphabetic, rarity: 8, letters: cyrillic},
	{name: "Windows-1253", encoding: charmap.Windows1253, kind: alphabetic, rarity: 7, letters: greek},
	{name: "Windows-1255", encoding: charmap.Windows1255, kind: alphabetic, rarity: 5, letters: hebrew},
	{name: "Windows-1256", encoding: charmap.Windows1256, kind: alphabetic, rarity: 5, letters: arabic},
	{name: "Windows-874", encoding: charmap.Windows874, kind: alphabetic, rarity: 9, letters: thai},
	eastern("GBK", simplifiedchinese.GB18030, 2, simplified, "\xa1\xa1", "\xd7\xf9"),
	eastern("Big5", traditionalchinese.Big5, 3, traditional, "\xa1\x40", "\xc6\x7e"),
	eastern("Shift-JIS", japanese.ShiftJIS, 3, kanaAndKanji, "\x81\x40", "\x98\x72"),
	eastern("EUC-JP", japanese.EUCJP, 6, kanaAndKanji, "\xa1\xa1", "\xcf\xd3"),
	eastern("EUC-KR", korean.EUCKR, 3, hangul, "\xa1\xa1", "\xc8\xfe"),
	eastern("damaged UTF-8", unicode.UTF8, 0, "", "\u00a0", "\U0001faff"),
}

const (
	punctuation = "\u00a0’“”‘–—…«»„€£°´·×±²，。：、！？（）「」；\u3000"
	symbols     = "§©®™µ¼½¾³÷•¢¥¬¿¡ºª№"

	cyrillic = "оеаинтрсвлкмдпуяізыьбйчгжцхюшфщєїэъёјўґљњћђџ"
	greek    = "αοετινρσμηπκυςίλγδήέόάχωθύφώβξζψϊ"
	hebrew   = "יותמהלרנאשבקפדסעגםחכטןצזךץף"
	arabic   = "الميرتونةفدعسبحقكصأطجخهذإشضغزى،ثئءظؤآ؟پچگکژ"
	thai     = "า่อรมก้นเงดัลีตแบยไสวิขทพหจคปืะชำูใ์ถฟุ็โผซณึญภธษศๆฉฐฝ๊ฮ"

	simplified = "的数请输入个是一为和不出有在中文字用无法时名行符定使标选式表项目对可到能要列示错以作存或于已" +
		"未本据分结果值大小最平均总学生成绩年月日号第了人我你好姓元素求计算差积商余整正负奇偶长度高面" +
		"级及格通过否件置效录指设器程将取类进包误参新型接信模显引制命除失间序语没被前令上提息配动组务" +
		"部建后户打位重如败认称内下更密所子开码关应空系加图发量索查需并读同多创您写换则此现变从区当记" +
		"改必理操删解象合复统地含找者只这来单处移函转非该方期主外回串会自性知其点条超始但次容代全与头" +
		"向而消问退止别按集相每确等范围何返择完宽排少题线金额价钱天星男女龄岁班课考试优秀良答案圆半径" +
		"周三角形两共减乘欢迎再见世界闰倍质"
	traditional = "的數請輸入個是一為和不出有在中文字用無法時名行符定使標選式表項目對可到能要列示錯以作存或於已" +
		"未本分結果值大小最平均總學生成績年月日號第了人我你好姓元素求計算差積商餘整正負奇偶長度高面級" +
		"及格通過否檔案設指取件位效稱資顯新誤區除錄動程將引組提訊者開語令沒模如前合置間重後型失建料更" +
		"所碼變敗來會立執內下空記子寫理參上讀發應類包單被這此器解需移加得則至從您串多圖換進同方機相金" +
		"非代之期自關並序找只含頭統回部系按處刪容當性明次該線與始息別等其完改密而主轉向點知外寬全現擇" +
		"每接必排但查確止範何少題圍額價錢天星男女齡歲班課考試優良答圓半徑周三角形兩共減乘歡迎再見世界" +
		"閏倍質"
	kanaAndKanji = "のーをしますンでにいはがルトスてなたるとりかれイんせっくださきあッラクリフこらうもプシタデア" +
		"ドつけ数入力合計値最大小平均点果結出名前年月日人個回番号目字文列行表示定用使不正整答円歳時間" +
		"ァィウェエォオカガキギグケゲコゴサザジズセゼソダチツテナニネノハバパビピブベペボポマミムメモ" +
		"ャュョレロワえおぎぐげごじずそちどねばびべほみむめやゃゅょよろわ指効要無設一変失中作成敗書込" +
		"必更対除内実取場式在終動可有型存子関読置明新了削語再能認生外開配形期上続方検同見付情現後化得" +
		"理部長位以全下選空問先所算分加当者始解記返範求自高低和差積商余奇偶学身体重金額"
	hangul = "다이수니을는를하지에습로시없자가일의정기입력합계값요세오은한과결점평균최대소개번째총학생성적" +
		"름나스용파서음사리할트인어션위않터문있그드제보상아만으표부치함실작해모패프크데형전식명여바버" +
		"행고경면키된중설업도되디열들못블구메출목록변호료류거동잘령비테레라야원조환내미단필장태현체우" +
		"마복너추주타유간화재읽연무코분안본항반와더당십러선때포색었또줄려임래속른알진능절방확공저백참" +
		"처검법각건준택증끝새종초두매신발게예배산영찾같숫렬운역집것올관글범큰짝홀곱차몫년월윤녕답격등" +
		"급넓높길삼액"
)
