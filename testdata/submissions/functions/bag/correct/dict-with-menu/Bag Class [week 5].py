import collections
import string

class Bag:
    def __init__(self, items=None):
        self.d = {}
        if items != None:
            for i in items:
                self.add(i)

    def add(self, item, times=1):
        print("adding", item, "x", times)
        self.d[item] = self.d.get(item, 0) + times

    def remove(self, item):
        self.d[item] -= 1      # KeyError comes by itself
        if self.d[item] == 0:
            del self.d[item]

    def count(self, item):
        return self.d.get(item, 0)

    @property
    def kinds(self):
        return len(self.d)

    def __len__(self):
        return sum(self.d.values())

    def __contains__(self, item):
        return item in self.d

    def __add__(self, other):
        new = Bag()
        for source in (self, other):
            for k, v in source.d.items():
                new.add(k, v)
        return new

    def __eq__(self, other):
        return isinstance(other, Bag) and self.d == other.d

bag = Bag()
while True:
    choice = input("a = add, r = remove, q = quit: ")
    if choice == "a":
        bag.add(input("what? "))
    elif choice == "r":
        bag.remove(input("what? "))
    elif choice == "q":
        quit()
    print(len(bag), "things")
