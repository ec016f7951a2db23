def digit_sum(number):
    return sum(map(int, str(abs(number))))


def flatten(items):
    todo = items[::-1]
    result = []

    def step():
        if not todo:
            return False
        item = todo.pop()
        if isinstance(item, list):
            todo.extend(item[::-1])
        else:
            result.append(item)
        return True

    all(iter(step, False))
    return result
