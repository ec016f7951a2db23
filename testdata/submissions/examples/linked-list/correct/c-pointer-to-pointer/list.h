#ifndef LIST_H
#define LIST_H

#include <stdbool.h>

struct node {
    long long value;
    struct node *next;
};

void list_add(struct node **head, long long value);
bool list_remove(struct node **head, long long value);
void list_print(const struct node *head);

#endif
