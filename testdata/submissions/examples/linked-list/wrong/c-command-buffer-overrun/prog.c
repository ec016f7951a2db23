#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct Entry {
  int n;
  struct Entry *next;
} Entry;

typedef struct {
  Entry *first;
} List;

static void run(List *list, const char *line) {
  char *word = malloc(strlen("remove"));
  int n = 0;
  word[0] = '\0';
  sscanf(line, "%s %d", word, &n);

  Entry **at = &list->first;
  while (*at && (*at)->n < n) at = &(*at)->next;

  if (strcmp(word, "add") == 0) {
    Entry *e = malloc(sizeof(Entry));
    e->n = n;
    e->next = *at;
    *at = e;
  } else if (strcmp(word, "remove") == 0) {
    Entry *e = *at;
    if (e && e->n == n) {
      *at = e->next;
      free(e);
    } else {
      printf("%d is not in the list\n", n);
    }
  } else if (strcmp(word, "print") == 0) {
    printf("[");
    for (Entry *e = list->first; e; e = e->next) printf(e->next ? "%d, " : "%d", e->n);
    printf("]\n");
  }
  free(word);
}

int main(void) {
  List list = {NULL};
  char line[128];
  while (fgets(line, sizeof line, stdin)) run(&list, line);
  while (list.first) {
    Entry *e = list.first;
    list.first = e->next;
    free(e);
  }
  return 0;
}
