import itertools
import rec_helpers
from rec_helpers import add_digits

def digit_sum(number):
    return add_digits(str(abs(number)))

def flatten(items):
    found = []
    rec_helpers.collect(items, 0, len(items), found)
    return found

def run_tests():
    for given, wanted in [(12, 3), (-99, 18)]:
        assert digit_sum(given) == wanted
    print("ok")

run_tests()
print(flatten([1, [2, ["three"]]]))
print(flatten(5))
exit()
