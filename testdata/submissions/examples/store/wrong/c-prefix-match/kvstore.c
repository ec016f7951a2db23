#define _POSIX_C_SOURCE 200809L
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

struct pair { char *key, *value; };

static struct pair *pairs;
static int count;

static void append(char *key, char *value)
{
    pairs = realloc(pairs, (count + 1) * sizeof *pairs);
    if (!pairs) exit(1);
    pairs[count++] = (struct pair){key, value};
}

static char *read_field(FILE *f)
{
    char *s = NULL;
    size_t size = 0;
    if (getdelim(&s, &size, '\0', f) >= 0) return s;
    free(s);
    return NULL;
}

static void load(void)
{
    FILE *f = fopen("pairs.dat", "rb");
    if (!f) return;
    for (char *key; (key = read_field(f));) append(key, read_field(f));
    fclose(f);
}

static void save(void)
{
    FILE *f = fopen("pairs.dat", "wb");
    if (!f) { perror("pairs.dat"); exit(1); }
    for (int i = 0; i < count; i++) fprintf(f, "%s%c%s%c", pairs[i].key, 0, pairs[i].value, 0);
    fclose(f);
}

static int find(const char *key)
{
    for (int i = 0; i < count; i++)
        if (strncmp(pairs[i].key, key, strlen(key)) == 0) return i;
    return -1;
}

static int compare(const void *a, const void *b)
{
    return strcmp(((const struct pair *)a)->key, ((const struct pair *)b)->key);
}

int main(int argc, char **argv)
{
    load();
    if (argc == 4 && !strcmp(argv[1], "set")) {
        int i = find(argv[2]);
        if (i < 0) append(argv[2], argv[3]);
        else pairs[i].value = argv[3];
        save();
    } else if (argc == 3 && (!strcmp(argv[1], "get") || !strcmp(argv[1], "delete"))) {
        int i = find(argv[2]);
        if (i < 0) { fputs("not found\n", stderr); return 1; }
        if (argv[1][0] == 'g') {
            puts(pairs[i].value);
        } else {
            pairs[i] = pairs[--count];
            save();
        }
    } else if (argc == 2 && !strcmp(argv[1], "keys")) {
        if (count) qsort(pairs, count, sizeof *pairs, compare);
        for (int i = 0; i < count; i++) puts(pairs[i].key);
    } else {
        fputs("bad arguments\n", stderr);
        return 2;
    }
    return 0;
}
