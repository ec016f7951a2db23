import math

def podium(scores, places=3):
    if places < 0:
        raise ValueError("places must not be negative")
    result = sorted(set(scores), reverse=True)
    print(result[:places])

text = input("scores: ")
podium([int(t) for t in text.split()])
