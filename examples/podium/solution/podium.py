def podium(scores: list[float], places: int = 3) -> list[float]:
    if places < 0:
        raise ValueError("places cannot be negative")
    return sorted(set(scores), reverse=True)[:places]
