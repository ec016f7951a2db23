def digit_sum(number: int) -> int:
    rest, last = divmod(abs(number), 10)
    return last + digit_sum(rest) if rest else last


def flatten(items: list) -> list:
    if not items:
        return []
    first = flatten(items[0]) if isinstance(items[0], list) else [items[0]]
    return first + flatten(items[1:])
