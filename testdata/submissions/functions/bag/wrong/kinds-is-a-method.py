class Bag:
    def __init__(self, items=None):
        self.counts = {}
        for item in items or []:
            self.add(item)

    def add(self, item, times=1):
        self.counts[item] = self.counts.get(item, 0) + times

    def remove(self, item):
        if item not in self.counts:
            raise KeyError(item)
        self.counts[item] -= 1
        if self.counts[item] == 0:
            del self.counts[item]

    def count(self, item):
        return self.counts.get(item, 0)

    def kinds(self):
        return len(self.counts)

    def __len__(self):
        return sum(self.counts.values())

    def __contains__(self, item):
        return item in self.counts

    def __add__(self, other):
        new = Bag()
        new.counts = dict(self.counts)
        for item, n in other.counts.items():
            new.add(item, n)
        return new

    def __eq__(self, other):
        return self.counts == other.counts

b = Bag(["a", "b", "a"])
print("kinds:", b.kinds())
exit()
