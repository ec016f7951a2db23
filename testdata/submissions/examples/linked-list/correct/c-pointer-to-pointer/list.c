#include "list.h"

#include <stdio.h>
#include <stdlib.h>

/* The link to the first node that is not less than value. */
static struct node **seek(struct node **link, long long value)
{
    while (*link && (*link)->value < value)
        link = &(*link)->next;
    return link;
}

void list_add(struct node **head, long long value)
{
    struct node **link = seek(head, value);
    struct node *node = malloc(sizeof *node);
    if (!node)
        abort();
    *node = (struct node){.value = value, .next = *link};
    *link = node;
}

bool list_remove(struct node **head, long long value)
{
    struct node **link = seek(head, value);
    struct node *node = *link;
    if (!node || node->value != value)
        return false;
    *link = node->next;
    free(node);
    return true;
}

void list_print(const struct node *head)
{
    putchar('[');
    for (; head; head = head->next)
        printf("%lld%s", head->value, head->next ? ", " : "");
    puts("]");
}
