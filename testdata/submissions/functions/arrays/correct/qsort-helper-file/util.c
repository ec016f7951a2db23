#include "util.h"

void exchange(int *v, int a, int b) {
    int t = v[a];
    v[a] = v[b];
    v[b] = t;
}

int compare(const void *a, const void *b) {
    int x = *(const int *)a, y = *(const int *)b;
    return (x > y) - (x < y);
}
