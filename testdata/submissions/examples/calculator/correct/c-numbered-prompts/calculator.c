#define _POSIX_C_SOURCE 200809L
#include <ctype.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static char *buffer;
static size_t capacity;

/* The next line without the spaces around it, or NULL at the end. */
static char *answer(void)
{
    ssize_t n = getline(&buffer, &capacity, stdin);
    if (n < 0)
        return NULL;
    while (n > 0 && isspace((unsigned char)buffer[n - 1]))
        buffer[--n] = '\0';
    return buffer + strspn(buffer, " \t");
}

static char ask_operator(int round)
{
    for (;;) {
        printf("Round %d, step 1 of 2 - operator (+ - * q): ", round);
        char *s = answer();
        if (!s)
            return 'q';
        if (strlen(s) == 1 && strchr("+-*q", *s))
            return *s;
        puts("That is not an operator.");
    }
}

static bool ask_number(int round, long long *n)
{
    for (;;) {
        printf("Round %d, step 2 of 2 - number (e.g. 42 or -7): ", round);
        char *end, *s = answer();
        if (!s)
            return false;
        *n = strtoll(s, &end, 10);
        if (end != s && *end == '\0')
            return true;
        puts("That is not a whole number.");
    }
}

int main(void)
{
    long long total = 0, n;
    for (int round = 1;; round++) {
        char op = ask_operator(round);
        if (op == 'q' || !ask_number(round, &n))
            break;
        total = op == '+' ? total + n : op == '-' ? total - n : total * n;
        printf("Total: %lld\n", total);
    }
    printf("Final total: %lld\n", total);
    free(buffer);
    return 0;
}
