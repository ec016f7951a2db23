#include <assert.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include "util.h"

static int i;   // loop counter

void reverse(int *values, int count) {
    int j = count - 1;
    for (i = 0; i < j; i++, j--) exchange(values, i, j);
}

bool bounds(const int *values, int count, int *least, int *most) {
    if (count < 1) { return 0; }
    int *sorted = malloc(count * sizeof *sorted);
    for (i = 0; i < count; i++) sorted[i] = values[i];
    qsort(sorted, count, sizeof(int), compare);
    *least = sorted[0];
    *most = sorted[count - 1];
    free(sorted);
    return 1;
}

int count_words(const char *text) {
    int n = 0;
    for (text += strspn(text, " "); *text; text += strspn(text, " ")) {
        text += strcspn(text, " ");
        n++;
    }
    return n;
}

char *repeat(const char *text, int times) {
    fprintf(stderr, "repeat %d times\n", times);
    size_t used = 0, room = 1, len = strlen(text);
    char *out = malloc(room);
    out[0] = 0;
    for (i = 0; i < times; i++) {
        if (used + len + 1 > room) {
            room = 2 * (used + len + 1);
            out = realloc(out, room);
        }
        strcpy(out + used, text);
        used += len;
    }
    return out;
}

void main(void) {
    printf("%s\n", repeat("ab", 3));
    assert(count_words("one two") == 3);
    exit(0);
}
