#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct Cell {
    long first;
    struct Cell *rest;
} *List;

/* Lives as long as the program does. */
List numbers = NULL;

List cons(long first, List rest) {
    List cell = calloc(1, sizeof(struct Cell));
    if (cell == NULL) exit(EXIT_FAILURE);
    cell->first = first;
    cell->rest = rest;
    return cell;
}

List with(List l, long n) {
    if (l == NULL || n <= l->first) return cons(n, l);
    l->rest = with(l->rest, n);
    return l;
}

List without(List l, long n) {
    if (l == NULL || n < l->first) {
        printf("%ld is not in the list\n", n);
        return l;
    }
    if (n == l->first) {
        List rest = l->rest;
        free(l);
        return rest;
    }
    l->rest = without(l->rest, n);
    return l;
}

void show(List l, const char *separator) {
    if (l == NULL) return;
    printf("%s%ld", separator, l->first);
    show(l->rest, ", ");
}

int main(void) {
    char word[16];
    long n;
    while (scanf("%15s", word) == 1) {
        if (!strcmp(word, "print")) {
            printf("[");
            show(numbers, "");
            printf("]\n");
        } else if (!strcmp(word, "add") && scanf("%ld", &n) == 1) {
            numbers = with(numbers, n);
        } else if (!strcmp(word, "remove") && scanf("%ld", &n) == 1) {
            numbers = without(numbers, n);
        }
    }
}
