#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

void reverse(int *values, int count) {
    for (int i = 0; i < count / 2; i++) {
        int first = values[i];
        values[i] = values[count - 1 - i];
        values[count - 1 - i] = first;
    }
}

bool bounds(const int *values, int count, int *least, int *most) {
    for (int i = 0; i < count; i++) {
        if (i == 0 || values[i] < *least) *least = values[i];
        if (i == 0 || values[i] > *most) *most = values[i];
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
    char *result = calloc(strlen(text) * times + 1, 1);
    for (int i = 0; i < times; i++) strcat(result, text);
    return result;
}
