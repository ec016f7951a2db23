seen = set()

def podium(scores, places=3):
    if places < 0:
        raise ValueError("places must not be negative")
    for s in scores:
        seen.add(s)
    return sorted(seen, reverse=True)[:places]
