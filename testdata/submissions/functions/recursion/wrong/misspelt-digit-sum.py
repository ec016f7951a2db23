def digits_sum(number):
    number = abs(number)
    if number < 10:
        return number
    return number % 10 + digits_sum(number // 10)


def flatten(items):
    if items == []:
        return []
    first = items[0]
    if isinstance(first, list):
        return flatten(first) + flatten(items[1:])
    return [first] + flatten(items[1:])

print(digits_sum(-58))
