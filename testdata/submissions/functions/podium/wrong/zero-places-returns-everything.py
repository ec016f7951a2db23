def podium(scores, places=3):
    if places < 0:
        raise ValueError("places must not be negative")
    ordered = sorted(set(scores))
    return ordered[-places:][::-1]
