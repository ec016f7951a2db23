def digit_sum(number):
    number = abs(number)
    if number < 10:
        return number
    return number % 10 + digit_sum(number // 10)


def flatten(items, result=[]):
    if len(items) > 0:
        if type(items[0]) is list:
            flatten(items[0], result)
        else:
            result.append(items[0])
        flatten(items[1:], result)
    return result
