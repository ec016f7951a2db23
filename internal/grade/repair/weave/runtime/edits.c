/* Precedes a student's file in C or C++. The switch has the number of the edit and that of the turns, in ten
   digits each. The library is reached under names of our own, since a header could clash with the student's code. */
#ifndef UMPIRE_EDITSNAME
#define UMPIRE_EDITSNAME
#define UMPIRE_QUOTED(prefix) #prefix
#define UMPIRE_SYMBOL(prefix, name) __asm__(UMPIRE_QUOTED(prefix) name)
void *umpire_fopen(const char *, const char *) UMPIRE_SYMBOL(__USER_LABEL_PREFIX__, "fopen");
__SIZE_TYPE__ umpire_fread(void *, __SIZE_TYPE__, __SIZE_TYPE__, void *) UMPIRE_SYMBOL(__USER_LABEL_PREFIX__, "fread");
int umpire_fclose(void *) UMPIRE_SYMBOL(__USER_LABEL_PREFIX__, "fclose");
void umpire_perror(const char *) UMPIRE_SYMBOL(__USER_LABEL_PREFIX__, "perror");

static int umpire_settingNAME[2], umpire_leftNAME, umpire_firstNAME;

static int umpire_editNAME(void) {
	if (!umpire_firstNAME) {
		char digits[20];
		void *file = umpire_fopen("SWITCH", "rb");
		int at;
		umpire_fread(digits, 1, 20, file);
		umpire_fclose(file);
		for (at = 0; at < 20; at++) umpire_settingNAME[at / 10] = umpire_settingNAME[at / 10] * 10 + digits[at] - '0';
		umpire_leftNAME = umpire_settingNAME[1];
		umpire_firstNAME = 1 << 20;
	}
	return umpire_settingNAME[0];
}

static int umpire_turnNAME(int line) {
	umpire_editNAME();
	if (--umpire_leftNAME < umpire_settingNAME[1] / 2 && line < umpire_firstNAME) umpire_firstNAME = line;
	if (umpire_leftNAME < 0) {
		char words[80];
		__builtin_sprintf(words, "out of turns in file NAME at line %d", umpire_firstNAME);
		umpire_perror(words);
		__builtin_abort();
	}
	return 1;
}
#endif
