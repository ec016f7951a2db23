/* Reads a stock book from standard input and prints its totals.
 * Holds ten planted faults: see ../README.md. */
#include <assert.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#ifdef NAME_FAULTS
#include <unistd.h>
#define FAULT(n, condition) \
    do { if (condition) { fprintf(stderr, "fault %d\n", n); _exit(99); } } while (0)
#else
#define FAULT(n, condition)
#endif

/* Make a sanitizer report end in a signal, unlike a rejection (status 1). */
const char *__asan_default_options(void) { return "abort_on_error=1"; }

#define MAX_ITEMS 64
#define SHELVES 4750
#define FIRST_MOVES 120
#define CARD_FEE 275 /* in hundredths of a percent, like the margin */

struct unit { const char *name, *plural; long size; };
struct item {
    char sku[16];
    char substitute[16];
    long count, price;
    const struct unit *unit;
    char *note;
};
struct move { int item, change; };

static const struct unit units[] = {
    {"each", "pieces", 1}, {"box", "boxes", 12}, {"crate", "crates", 48}, {"pallet", NULL, 960},
};
static struct item *items[MAX_ITEMS], *current;
static int item_count, current_slot, line_number;
static struct move *moves;
static int move_count, move_room, move_limit;
static unsigned char shelf_used[SHELVES];
static long margin;

static _Noreturn void reject(const char *why) {
    fprintf(stderr, "line %d: %s\n", line_number, why);
    exit(1);
}

static void *checked(void *memory) {
    if (!memory) reject("out of memory");
    return memory;
}

/* Cuts the next word off the line. */
static char *word(char **rest) {
    char *start = *rest + strspn(*rest, " \t");
    char *end = start + strcspn(start, " \t");
    if (end == start) reject("missing field");
    if (*end) *end++ = 0;
    *rest = end;
    return start;
}

static long number(char **rest, long max) {
    long value = 0;
    for (const char *p = word(rest); *p; p++) {
        if (*p < '0' || *p > '9') reject("not a number");
        value = value * 10 + (*p - '0');
        if (value > max) reject("number too large");
    }
    return value;
}

static int find(const char *sku) {
    for (int i = 0; i < item_count; i++)
        if (items[i] && strcmp(items[i]->sku, sku) == 0) return i;
    return -1;
}

static int known(char **rest) {
    int slot = find(word(rest));
    if (slot < 0) reject("unknown item");
    return slot;
}

static void read_store(char *rest) {
    char title[40];
    if (!*rest) reject("missing store name");
    FAULT(1, strlen(rest) >= sizeof title);
    strcpy(title, rest);
    if (title[0] >= 'a' && title[0] <= 'z') title[0] -= 'a' - 'A';
    printf("store %s\n", title);
}

static void read_option(char *rest) {
    char *key = word(&rest);
    char *value = strchr(key, '=');
    if (strncmp(key, "currency", 8) != 0) reject("unknown option");
    FAULT(2, value == NULL);
    if (value[1] < 'A' || value[1] > 'Z' || strlen(value + 1) != 3) reject("bad currency");
    printf("prices in %s\n", value + 1);
}

static void read_item(char *rest) {
    const char *sku = word(&rest);
    long count = number(&rest, 99999);
    const char *unit_name = word(&rest);
    long price = number(&rest, 99999);
    const struct unit *unit = NULL;
    for (size_t i = 0; i < sizeof units / sizeof *units; i++)
        if (strcmp(units[i].name, unit_name) == 0) unit = &units[i];
    if (!unit) reject("unknown unit");
    if (strlen(sku) >= sizeof current->sku) reject("item code too long");
    if (find(sku) >= 0) reject("item defined twice");
    if (item_count == MAX_ITEMS) reject("too many items");
    current = checked(calloc(1, sizeof *current));
    strcpy(current->sku, sku);
    current->count = count;
    current->price = price;
    current->unit = unit;
    current_slot = item_count++;
    items[current_slot] = current;
}

static void read_move(char *rest, int sign) {
    int slot = known(&rest);
    int change = sign * (int)number(&rest, 99999);
    long count = items[slot]->count + change;
    if (count < 0) reject("not enough stock");
    if (count > 9999999) reject("too much stock");
    if (move_count == move_limit) {
        if (move_limit > 1000000) reject("too many movements");
        move_room = move_limit;
        move_limit *= 2;
        moves = checked(realloc(moves, move_room * sizeof *moves));
    }
    FAULT(7, move_count >= move_room);
    moves[move_count].item = slot;
    moves[move_count++].change = change;
    items[slot]->count = count;
}

static void undo_move(void) {
    FAULT(3, move_count == 0);
    struct item *item = items[moves[--move_count].item];
    if (!item) reject("cannot undo: the item is gone");
    item->count -= moves[move_count].change;
}

static void read_shelf(char *rest) {
    long shelf = number(&rest, SHELVES);
    FAULT(5, shelf == SHELVES);
    if (shelf_used[shelf]) reject("shelf listed twice");
    shelf_used[shelf] = 1;
}

/* A note belongs to the latest item. "note -" withdraws it. */
static void read_note(char *rest) {
    if (!current) reject("note before any item");
    FAULT(8, items[current_slot] == NULL);
    char *old = current->note;
    current->note = strcmp(rest, "-") == 0 ? NULL : checked(strdup(rest));
    free(old);
}

static void drop_item(char *rest) {
    int slot = known(&rest);
    free(items[slot]->note);
    free(items[slot]);
    items[slot] = NULL;
}

/* Moves the stock of the second item to the first. */
static void merge_items(char *rest) {
    struct item *into = items[known(&rest)];
    struct item *from = items[known(&rest)];
    if (into->unit != from->unit) reject("units differ");
    long total = into->count + from->count;
    if (total > 9999999) reject("too much stock");
    into->count = total;
    from->count = 0;
    move_count = 0; /* earlier movements can no longer be undone */
    FAULT(9, into->count + from->count != total);
    assert(into->count + from->count == total);
}

static void read_substitute(char *rest) {
    int slot = known(&rest), other = known(&rest);
    if (slot == other) reject("an item cannot replace itself");
    strcpy(items[slot]->substitute, items[other]->sku);
}

/* Prints the chain of substitutes, last one first. */
static void print_substitutes(const struct item *item, int depth) {
    int next = find(item->substitute);
    if (next < 0) return;
    FAULT(10, depth > MAX_ITEMS);
    print_substitutes(items[next], depth + 1);
    printf("  or %s\n", items[next]->sku);
}

static void report(void) {
    long long total = 0;
    int listed = 0;
    for (int i = 0; i < item_count; i++) {
        const struct item *item = items[i];
        if (!item) continue;
        const char *unit = item->count == 1 ? item->unit->name : item->unit->plural;
        FAULT(4, unit == NULL);
        int pad = 8 - (int)strlen(unit);
        FAULT(6, 10000 - margin - CARD_FEE == 0);
        long retail = item->price * 10000 / (10000 - margin - CARD_FEE);
        printf("%s: %ld %s%*s sells at %ld\n", item->sku, item->count, unit, pad, "", retail);
        print_substitutes(item, 0);
        total += (long long)item->count * item->unit->size * item->price;
        listed++;
    }
    printf("%d items, %d movements, cost %lld\n", listed, move_count, total);
}

int main(void) {
    char line[256];
    move_room = move_limit = FIRST_MOVES;
    moves = checked(calloc(move_room, sizeof *moves));
    while (fgets(line, sizeof line, stdin)) {
        line_number++;
        if (!strchr(line, '\n') && !feof(stdin)) reject("line too long, or not text");
        line[strcspn(line, "\r\n")] = 0;
        char *rest = line + strspn(line, " \t");
        if (!*rest || *rest == '#') continue;
        const char *keyword = word(&rest);
        if (strcmp(keyword, "store") == 0) read_store(rest);
        else if (strcmp(keyword, "option") == 0) read_option(rest);
        else if (strcmp(keyword, "margin") == 0) margin = number(&rest, 9999);
        else if (strcmp(keyword, "shelf") == 0) read_shelf(rest);
        else if (strcmp(keyword, "item") == 0) read_item(rest);
        else if (strcmp(keyword, "note") == 0) read_note(rest);
        else if (strcmp(keyword, "add") == 0) read_move(rest, 1);
        else if (strcmp(keyword, "take") == 0) read_move(rest, -1);
        else if (strcmp(keyword, "reverse") == 0) undo_move();
        else if (strcmp(keyword, "drop") == 0) drop_item(rest);
        else if (strcmp(keyword, "merge") == 0) merge_items(rest);
        else if (strcmp(keyword, "substitute") == 0) read_substitute(rest);
        else reject("unknown keyword");
    }
    report();
    return 0;
}
