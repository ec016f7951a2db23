#include <stdio.h>
#include <stdlib.h>
#include <string.h>

struct node {
    struct node *next;
    int value;
};

static struct node *head;

static void add(int value)
{
    struct node **p = &head;
    while (*p && (*p)->value < value)
        p = &(*p)->next;
    struct node *n = malloc(sizeof(n));
    if (!n)
        exit(1);
    n->value = value;
    n->next = *p;
    *p = n;
}

static void drop(int value)
{
    for (struct node **p = &head; *p; p = &(*p)->next) {
        if ((*p)->value == value) {
            struct node *n = *p;
            *p = n->next;
            free(n);
            return;
        }
    }
    printf("%d is not in the list\n", value);
}

int main(void)
{
    char command[32];
    int value;
    while (scanf("%31s", command) == 1) {
        if (!strcmp(command, "add") && scanf("%d", &value) == 1) {
            add(value);
        } else if (!strcmp(command, "remove") && scanf("%d", &value) == 1) {
            drop(value);
        } else if (!strcmp(command, "print")) {
            putchar('[');
            for (struct node *n = head; n; n = n->next)
                printf("%d%s", n->value, n->next ? ", " : "");
            puts("]");
        }
    }
    while (head)
        drop(head->value);
    return 0;
}
