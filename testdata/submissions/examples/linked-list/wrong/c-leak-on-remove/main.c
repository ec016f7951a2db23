#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct node {
    int data;
    struct node *next;
} Node;

Node *insert(Node *head, int n)
{
    Node *node = malloc(sizeof(Node));
    node->data = n;
    if (head == NULL || n < head->data) {
        node->next = head;
        return node;
    }
    Node *p = head;
    while (p->next != NULL && p->next->data < n)
        p = p->next;
    node->next = p->next;
    p->next = node;
    return head;
}

Node *erase(Node *head, int n)
{
    if (head != NULL && head->data == n) {
        Node *second = head->next;
        free(head);
        return second;
    }
    for (Node *p = head; p != NULL && p->next != NULL; p = p->next) {
        if (p->next->data == n) {
            p->next = p->next->next;
            return head;
        }
    }
    printf("%d is not in the list\n", n);
    return head;
}

int main(void)
{
    Node *head = NULL;
    char line[100];
    int n;
    while (fgets(line, sizeof line, stdin)) {
        if (sscanf(line, "add %d", &n) == 1) {
            head = insert(head, n);
        } else if (sscanf(line, "remove %d", &n) == 1) {
            head = erase(head, n);
        } else if (strncmp(line, "print", 5) == 0) {
            printf("[");
            for (Node *p = head; p != NULL; p = p->next)
                printf(p == head ? "%d" : ", %d", p->data);
            printf("]\n");
        }
    }
    while (head != NULL)
        head = erase(head, head->data);
    return 0;
}
