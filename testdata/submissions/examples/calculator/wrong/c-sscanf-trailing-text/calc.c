#include <stdio.h>
#include <string.h>

int main(void)
{
    char op[256], line[256];
    long total = 0, n;

    while (1) {
        printf("op> ");
        fflush(stdout);
        if (!fgets(op, sizeof op, stdin)) break;
        op[strcspn(op, "\n")] = 0;
        if (strcmp(op, "q") == 0) break;
        if (strcmp(op, "+") && strcmp(op, "-") && strcmp(op, "*")) {
            printf("That is not an operator.\n");
            continue;
        }
        while (1) {
            printf("num> ");
            fflush(stdout);
            if (!fgets(line, sizeof line, stdin)) return 0;
            if (sscanf(line, "%ld", &n) == 1) break;
            printf("That is not a whole number.\n");
        }
        switch (op[0]) {
        case '+': total += n; break;
        case '-': total -= n; break;
        case '*': total *= n; break;
        }
        printf("Total: %ld\n", total);
    }
    printf("Final total: %ld\n", total);
    return 0;
}
