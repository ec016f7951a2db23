/* Table tennis ratings, a word at a time.
   The acceptance tests make wrong programs by replacing pieces of this text. */
#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

struct player {
    char *name;
    int rating;
    int change;
};

static const int edges[] = {12, 37, 62, 87, 112, 137, 162, 187, 212, 237};
static const int expected[] = {8, 7, 6, 5, 4, 3, 2, 2, 1, 1, 0};
static const int upset[] = {8, 10, 13, 16, 20, 25, 30, 35, 40, 45, 50};

static struct player *players;
static int count;

static char *read_word(void) {
    char word[4096];
    size_t length = 0;
    int c = getchar();
    while (isspace(c)) c = getchar();
    if (c == EOF) exit(1);
    for (; c != EOF && !isspace(c); c = getchar())
        if (length < sizeof word - 1) word[length++] = (char)c;
    word[length] = '\0';
    return strdup(word);
}

static int read_int(void) {
    char *word = read_word();
    int value = atoi(word);
    free(word);
    return value;
}

static void read_players(void) {
    count = read_int();
    players = calloc(count + 1, sizeof *players);
    for (int i = 0; i < count; i++) {
        players[i].rating = read_int();
        players[i].name = read_word();
    }
}

static void print_players(const char *title) {
    puts(title);
    puts("The Table Tennis Players with their ratings are:");
    for (int i = 0; i < count; i++) printf("%s: %d\n", players[i].name, players[i].rating);
}

static int find(const char *name) {
    for (int at = 0; at < count; at++)
        if (strcmp(players[at].name, name) == 0) return at;
    return -1;
}

static int price(int winner, int loser) {
    int difference = abs(winner - loser);
    int band = 0;
    while (band < 10 && difference > edges[band]) band++;
    return winner >= loser ? expected[band] : upset[band];
}

static void play(struct player *p, int result) {
    int own = p->rating;
    int points = result > 0 ? price(own, result) : price(-result, own);
    if (points == 0) {
        printf("No adjustment necessary for %s as ratings differential is too large.\n", p->name);
    } else if (result > 0) {
        printf("Adjusting ratings upward by %d for %s; he/she has beaten a player of rating %d.\n", points, p->name, result);
        p->change += points;
    } else {
        printf("Adjusting ratings downward by %d for %s; he/she has lost to a player of rating %d.\n", points, p->name, -result);
        p->change -= points;
    }
}

static void read_results(int number, char *name) {
    int found = find(name);
    if (found < 0) {
        printf("Player Number %d --- %s is not in list! No results processed.\n", number, name);
        while (read_int() != 0) continue;
        return;
    }
    int result = read_int();
    printf("Player Number %d --- %s\n", number, name);
    for (; result != 0; result = read_int()) play(&players[found], result);
}

static int is_end(const char *name) {
    return strcmp(name, "FINISHED!") == 0;
}

int main(void) {
    read_players();
    print_players("Current List");
    puts("Processing Player's Matches for a Tournament");
    int lines = 0;
    for (char *name = read_word(); !is_end(name); name = read_word()) read_results(++lines, name);
    for (int k = 0; k < count; k++) {
        int updated = players[k].rating + players[k].change;
        players[k].rating = updated;
    }
    print_players("Updated List");
    puts("Normal Termination of Program 1");
    return 0;
}
