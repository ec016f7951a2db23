def digit_sum(number):
    number = abs(number)
    if number < 10:
        return number
    return number % 10 + digit_sum(number // 10)


def flatten(items):
    return [x for item in items for x in (flatten(item) if isinstance(item, list) else [item])]
