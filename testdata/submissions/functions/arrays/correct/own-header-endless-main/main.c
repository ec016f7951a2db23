#include "my_arrays.h"
#include <unistd.h>

int failures;

void check(bool ok) { if (!ok) failures++; }

int main(int argc, char **argv)
{
    for (;;) {
        check(count_words(" a  b ") == 2);
        printf("failures: %d\n", failures);
        sleep(1);
    }
}

static Range range_of(const int *v, int n)
{
    if (n == 1) return (Range){v[0], v[0]};
    Range a = range_of(v, n / 2), b = range_of(v + n / 2, n - n / 2);
    return (Range){a.low < b.low ? a.low : b.low, a.high > b.high ? a.high : b.high};
}

void reverse(int *values, int count)
{
    if (count == 0) return;
    int *copy = malloc(sizeof(int) * count);
    memcpy(copy, values, sizeof(int) * count);
    for (int i = 0; i < count; i++) values[i] = copy[count - i - 1];
    free(copy);
}

bool bounds(const int *values, int count, int *least, int *most)
{
    if (!count) return false;
    Range r = range_of(values, count);
    *least = r.low;
    *most = r.high;
    return true;
}

int count_words(const char *text)
{
    char *copy = malloc(strlen(text) + 1);
    strcpy(copy, text);
    int n = 0;
    for (char *w = strtok(copy, SPACES); w; w = strtok(NULL, SPACES)) n++;
    free(copy);
    return n;
}

char *repeat(const char *text, int times)
{
    size_t len = strlen(text);
    char *out = calloc(len * times + 1, 1);
    for (size_t i = 0; i < len * times; i++) out[i] = text[i % len];
    return out;
}
