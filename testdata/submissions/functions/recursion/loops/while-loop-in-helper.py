def add_up(n):
    total = 0
    while n > 0:
        total += n % 10
        n //= 10
    return total

def digit_sum(number):
    if number < 0:
        return digit_sum(-number)
    return add_up(number)


def flatten(items):
    if items == []:
        return []
    first = items[0]
    if isinstance(first, list):
        return flatten(first) + flatten(items[1:])
    return [first] + flatten(items[1:])
