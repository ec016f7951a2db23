#define _POSIX_C_SOURCE 200809L
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "list.h"

int main(void)
{
    struct node *head = NULL;
    char *line = NULL;
    size_t size = 0;

    while (getline(&line, &size, stdin) != -1) {
        char *command = strtok(line, " \t\r\n");
        if (!command)
            continue;
        char *argument = strtok(NULL, " \t\r\n");
        long long n = argument ? strtoll(argument, NULL, 10) : 0;

        if (strcmp(command, "add") == 0)
            list_add(&head, n);
        else if (strcmp(command, "print") == 0)
            list_print(head);
        else if (strcmp(command, "remove") == 0 && !list_remove(&head, n))
            printf("%lld is not in the list\n", n);
    }

    free(line);
    while (head)
        list_remove(&head, head->value);
    return 0;
}
