import time
from list_tools import insert_descending

MEDALS = ["gold", "silver", "bronze"]


def podium(scores: list, places: int = 3) -> list:
    """The best different scores."""
    if not places >= 0:
        raise ValueError(f"bad number of places: {places}")
    top = []
    for s in scores:
        insert_descending(top, s)
        if len(top) > places:
            top.pop()
    return top


# live scoreboard, stop with ctrl-c
so_far = [12, 40, 33, 40]
while True:
    for medal, score in zip(MEDALS, podium(so_far)):
        print(medal, score)
    time.sleep(1)
