#include <stdbool.h>
#include <stdio.h>
#include <sys/param.h>

void reverse(int *values, int count) {
    for (int i = 0; i < count / 2; i++) {
        int first = values[i];
        values[i] = values[count - 1 - i];
        values[count - 1 - i] = first;
    }
}

bool bounds(const int *values, int count, int *least, int *most) {
    for (int i = 0; i < count; i++) {
        *least = i == 0 ? values[i] : MIN(*least, values[i]);
        *most = i == 0 ? values[i] : MAX(*most, values[i]);
    }
    return count > 0;
}

int count_words(const char *text) {
    int words = 0;
    for (int i = 0; text[i]; i++) {
        if (text[i] != ' ' && (i == 0 || text[i - 1] == ' ')) words++;
    }
    return words;
}

char *repeat(const char *text, int times) {
    char *result;
    size_t length;
    FILE *writer = open_memstream(&result, &length);
    for (int i = 0; i < times; i++) fputs(text, writer);
    fclose(writer);
    return result;
}
