def podium(scores, places=3):
    if places < 0:
        raise ValueError("places must not be negative")
    left = set(scores)
    top = []
    for i in range(min(places, len(scores))):
        print("round", i, left)
        top.append(max(left))
        left.remove(top[-1])
    return top
