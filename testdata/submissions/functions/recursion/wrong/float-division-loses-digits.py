def digit_sum(number):
    number = abs(number)
    if number < 10:
        return number
    return number % 10 + digit_sum(int(number / 10))


def flatten(items):
    if items == []:
        return []
    first = items[0]
    if isinstance(first, list):
        return flatten(first) + flatten(items[1:])
    return [first] + flatten(items[1:])

print(digit_sum(12345))
