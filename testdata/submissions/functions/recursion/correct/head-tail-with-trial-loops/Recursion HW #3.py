# no for, no while, no comprehension in the functions!
import sys, math

def digit_sum(number):
    """Goes on while there are digits, for negative numbers too."""
    print("digit_sum called for", number)
    if number < 0:
        return digit_sum(-number)
    if number < 10:
        return number
    return number % 10 + digit_sum(number // 10)

def flatten(items):
    # for x in items:      <- not allowed
    if len(items) == 0:
        return []
    if len(items) > 20:     # long lists hit the recursion limit otherwise
        return flatten(items[:len(items) // 2]) + flatten(items[len(items) // 2:])
    first = items[0]
    if type(first) == list:
        return flatten(first) + flatten(items[1:])
    return [first] + flatten(items[1:])

for n in [0, 7, -123, 10**39]:
    print(n, digit_sum(n))
print([flatten(x) for x in ([], [[1], "ab"])])

while True:
    print(digit_sum(int(input("number: "))))
