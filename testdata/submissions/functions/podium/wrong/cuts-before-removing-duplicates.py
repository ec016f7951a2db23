def podium(scores, places=3):
    if places < 0:
        raise ValueError("places must not be negative")
    best = sorted(scores, reverse=True)[:places]
    return sorted(set(best), reverse=True)

print(podium([1, 5, 3, 4]))
