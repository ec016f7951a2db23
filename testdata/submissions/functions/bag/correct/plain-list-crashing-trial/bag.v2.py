from typing import List
import sys

class Bag(object):
    made = 0    # how many bags so far, just for fun

    def __init__(self, items=[]):
        Bag.made += 1
        self.things = items[:]
        self.update_kinds()

    def update_kinds(self):
        self.kinds = len(set(self.things))

    def add(self, item, times=1):
        self.things += [item] * times
        self.update_kinds()

    def remove(self, item):
        try:
            self.things.remove(item)
        except ValueError:
            raise KeyError(item)
        self.update_kinds()

    def count(self, item): return self.things.count(item)
    def __len__(self): return len(self.things)
    def __contains__(self, item): return item in self.things
    def __add__(self, other): return Bag(self.things + other.things)

    def __eq__(self, other):
        if type(other) != type(self):
            return False
        for x in set(self.things + other.things):
            if self.count(x) != other.count(x):
                return False
        return True

b = Bag([1, 1, "tea"])
print(b.kinds, len(b))
b.remove("coffee")
print("should not get here")
sys.exit(1)
