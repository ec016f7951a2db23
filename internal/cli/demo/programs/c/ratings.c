/* Table tennis ratings. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    char name[256];
    int before, after;
} Player;

static int points(int winner, int loser) {
    static const int expected[] = {8, 7, 6, 5, 4, 3, 2, 2, 1, 1, 0};
    static const int upset[] = {8, 10, 13, 16, 20, 25, 30, 35, 40, 45, 50};
    int band = (abs(winner - loser) + 12) / 25;
    if (band > 10) band = 10;
    return winner >= loser ? expected[band] : upset[band];
}

static void show(const char *title, const Player *list, int count) {
    printf("%s List\nThe Table Tennis Players with their ratings are:\n", title);
    for (int i = 0; i < count; i++) printf("%s: %d\n", list[i].name, list[i].after);
}

static void play(Player *p, int result) {
    int won = result > 0, own = p->before;
    int change = won ? points(own, result) : points(-result, own);
    p->after += won ? change : -change;
    if (change == 0)
        printf("No adjustment necessary for %s as ratings differential is too large.\n", p->name);
    else
        printf("Adjusting ratings %s by %d for %s; he/she has %s a player of rating %d.\n",
               won ? "upward" : "downward", change, p->name, won ? "beaten" : "lost to", abs(result));
}

int main(void) {
    int count, result;
    char name[256];
    if (scanf("%d", &count) != 1) return 1;
    Player *list = calloc(count + 1, sizeof *list);
    for (int i = 0; i < count; i++) {
        if (scanf("%d %255s", &list[i].before, list[i].name) != 2) return 1;
        list[i].after = list[i].before;
    }
    show("Current", list, count);
    puts("Processing Player's Matches for a Tournament");
    for (int number = 1; scanf("%255s", name) == 1 && strcmp(name, "FINISHED!") != 0; number++) {
        int at = 0;
        while (at < count && strcmp(list[at].name, name) != 0) at++;
        printf("Player Number %d --- %s%s\n", number, name, at < count ? "" : " is not in list! No results processed.");
        while (scanf("%d", &result) == 1 && result != 0)
            if (at < count) play(&list[at], result);
    }
    show("Updated", list, count);
    puts("Normal Termination of Program 1");
    free(list);
    return 0;
}
