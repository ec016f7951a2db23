#include <stdio.h>
#include <stdlib.h>
#include <string.h>

struct node {
    int value;
    struct node *next;
};

/* Returns the link to the first node that is not below value. */
static struct node **find(struct node **link, int value) {
    while (*link && (*link)->value < value)
        link = &(*link)->next;
    return link;
}

static void unlink_node(struct node **link) {
    struct node *node = *link;
    *link = node->next;
    free(node);
}

int main(void) {
    struct node *head = NULL;
    char line[BUFSIZ];
    while (fgets(line, sizeof line, stdin)) {
        int value;
        if (sscanf(line, "add %d", &value)) {
            struct node **link = find(&head, value), *node = malloc(sizeof *node);
            *node = (struct node){value, *link};
            *link = node;
        } else if (sscanf(line, "remove %d", &value)) {
            struct node **link = find(&head, value);
            if (*link && (*link)->value == value)
                unlink_node(link);
            else
                printf("%d is not in the list\n", value);
        } else {
            printf("[");
            for (struct node *node = head; node; node = node->next)
                printf(node->next ? "%d, " : "%d", node->value);
            puts("]");
        }
    }
    while (head)
        unlink_node(&head);
}
