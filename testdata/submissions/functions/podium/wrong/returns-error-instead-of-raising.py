def podium(scores, places=3):
    if places < 0:
        return ValueError("places must not be negative")
    return sorted(set(scores), reverse=True)[:places]
