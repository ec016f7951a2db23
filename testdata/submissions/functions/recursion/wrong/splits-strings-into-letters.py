def digit_sum(number):
    number = abs(number)
    if number < 10:
        return number
    return number % 10 + digit_sum(number // 10)


def flatten(items):
    if items == []:
        return []
    first = items[0]
    if hasattr(first, "__len__") and (isinstance(first, list) or len(first) > 1):
        return flatten(list(first)) + flatten(items[1:])
    return [first] + flatten(items[1:])
