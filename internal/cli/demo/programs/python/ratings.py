"""Table tennis ratings."""
import sys
from bisect import bisect_left

EDGES = [12, 37, 62, 87, 112, 137, 162, 187, 212, 237]
EXPECTED = [8, 7, 6, 5, 4, 3, 2, 2, 1, 1, 0]
UPSET = [8, 10, 13, 16, 20, 25, 30, 35, 40, 45, 50]


def points(winner: int, loser: int) -> int:
    band = bisect_left(EDGES, abs(winner - loser))
    return EXPECTED[band] if winner >= loser else UPSET[band]


def show(title: str, ratings: "dict[str, int]") -> None:
    print(title, "List")
    print("The Table Tennis Players with their ratings are:")
    for name, rating in ratings.items():
        print(f"{name}: {rating}")


def play(name: str, own: int, result: int) -> int:
    change = points(own, result) if result > 0 else -points(-result, own)
    if change > 0:
        print(f"Adjusting ratings upward by {change} for {name}; he/she has beaten a player of rating {result}.")
    elif change < 0:
        print(f"Adjusting ratings downward by {-change} for {name}; he/she has lost to a player of rating {-result}.")
    else:
        print(f"No adjustment necessary for {name} as ratings differential is too large.")
    return change


def main() -> None:
    words = iter(sys.stdin.read().split())
    before = {}
    for _ in range(int(next(words))):
        rating = int(next(words))
        before[next(words)] = rating
    after = dict(before)
    show("Current", before)
    print("Processing Player's Matches for a Tournament")
    for number, name in enumerate(iter(words.__next__, "FINISHED!"), 1):
        results = [int(word) for word in iter(words.__next__, "0")]
        if name not in before:
            print(f"Player Number {number} --- {name} is not in list! No results processed.")
            continue
        print(f"Player Number {number} --- {name}")
        for result in results:
            after[name] += play(name, before[name], result)
    show("Updated", after)
    print("Normal Termination of Program 1")


if __name__ == "__main__":
    main()
