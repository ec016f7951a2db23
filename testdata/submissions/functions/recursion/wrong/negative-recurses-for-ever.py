def digit_sum(number):
    if number == 0:
        return number
    return number % 10 + digit_sum(number // 10)


def flatten(items):
    if items == []:
        return []
    first = items[0]
    if isinstance(first, list):
        return flatten(first) + flatten(items[1:])
    return [first] + flatten(items[1:])
