#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

bool inside = false;

void reverse(int *values, int count) {
    for (int i = 0; i < count / 2; i++) {
        int t = values[i];
        values[i] = values[count - 1 - i];
        values[count - 1 - i] = t;
    }
}

bool bounds(const int *values, int count, int *least, int *most) {
    if (count == 0) return false;
    *least = values[0];
    *most = values[0];
    for (int i = 0; i < count; i++) {
        if (values[i] < *least) *least = values[i];
        if (values[i] > *most) *most = values[i];
    }
    return true;
}

int count_words(const char *text) {
    int words = 0;
    for (int i = 0; text[i] != '\0'; i++) {
        if (text[i] == ' ') {
            inside = false;
        } else if (!inside) {
            inside = true;
            words++;
        }
    }
    return words;
}

char *repeat(const char *text, int times) {
    char *out = malloc(strlen(text) * times + 1);
    out[0] = '\0';
    for (int i = 0; i < times; i++) strcat(out, text);
    return out;
}
