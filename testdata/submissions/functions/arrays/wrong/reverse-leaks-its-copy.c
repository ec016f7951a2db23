#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void reverse(int *values, int count) {
    int *copy = malloc(count * sizeof(int));
    for (int i = 0; i < count; i++) copy[i] = values[count - 1 - i];
    for (int i = 0; i < count; i++) values[i] = copy[i];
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
    bool inside = false;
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

int main() {
    char line[100];
    printf("text: ");
    while (fgets(line, 100, stdin)) printf("%d\n", count_words(line));
    return 0;
}
