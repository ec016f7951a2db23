VALUE = {str(d): d for d in range(10)}

def add_digits(text, total=0):
    if text == "":
        return total
    return add_digits(text[1:], total + VALUE[text[0]])

def collect(items, start, stop, found):
    if stop - start > 1:
        middle = (start + stop) // 2
        collect(items, start, middle, found)
        collect(items, middle, stop, found)
    elif stop - start == 1:
        if isinstance(items[start], list):
            collect(items[start], 0, len(items[start]), found)
        else:
            found.append(items[start])
