from functools import reduce
import time

BASE = 10

def digit_sum(number):
    def go(n, acc):
        if not n:
            return acc
        rest, last = divmod(n, BASE)
        return go(rest, acc + last)
    return go(abs(number), 0)

def join(so_far, item):
    if isinstance(item, list):
        so_far.extend(flatten(item))
    else:
        so_far.append(item)
    return so_far

def flatten(items):
    return reduce(join, items, [])

print(flatten([[], [[1.5, "a"]], 2]))

# first number with digit sum 30
n = 1
while digit_sum(n) != 30:
    time.sleep(0.01)
    n + 1
print(n)
