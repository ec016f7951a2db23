def podium(scores, places=3):
    if len(scores) == 0:
        return []
    if places < 0:
        raise ValueError("places must not be negative")
    return sorted(set(scores), reverse=True)[:places]
