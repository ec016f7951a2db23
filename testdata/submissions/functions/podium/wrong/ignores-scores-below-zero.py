def podium(scores, places=3):
    if places < 0:
        raise ValueError("places must not be negative")
    top = []
    for _ in range(places):
        best = -1
        for s in scores:
            if s > best and s not in top:
                best = s
        if best != -1:
            top.append(best)
    return top
