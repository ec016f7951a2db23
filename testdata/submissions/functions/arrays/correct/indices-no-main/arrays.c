#include <stdbool.h>
#include <stdlib.h>
#include <string.h>
#include <math.h>

static void swap(int *a, int *b) { int t = *a; *a = *b; *b = t; }

void reverse(int *values, int count)
{
    for (int i = 0; i < count / 2; i++)
        swap(&values[i], &values[count - 1 - i]);
}

bool bounds(const int *values, int count, int *least, int *most)
{
    if (count == 0) return false;
    int lo = values[0], hi = values[0];
    for (int i = 1; i < count; i++) {
        if (values[i] < lo) lo = values[i];
        if (values[i] > hi) hi = values[i];
    }
    *least = lo;
    *most = hi;
    return true;
}

int count_words(const char *text)
{
    int n = 0;
    for (int i = 0; text[i]; i++)
        if (text[i] != ' ' && (i == 0 || text[i - 1] == ' ')) n++;
    return n;
}

char *repeat(const char *text, int times)
{
    size_t len = strlen(text);
    char *out = malloc(len * times + 1);
    if (!out) return NULL;
    for (int i = 0; i < times; i++)
        memcpy(out + i * len, text, len);
    out[len * times] = '\0';
    return out;
}

/*
int main() {
    printf("%d", count_words("a b"));
}
*/
