def podium(scores, places=3):
    if places < 0:
        raise ValueError("places must not be negative")
    scores.sort(reverse=True)
    top = []
    for s in scores:
        if s not in top:
            top.append(s)
    return top[:places]
