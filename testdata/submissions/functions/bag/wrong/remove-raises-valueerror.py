class Bag:
    def __init__(self, items=None):
        self.items = list(items) if items is not None else []

    def add(self, item, times=1):
        for i in range(times):
            self.items.append(item)

    def remove(self, item):
        print("removing", item)
        self.items.remove(item)

    def count(self, item):
        return self.items.count(item)

    @property
    def kinds(self):
        return len(set(self.items))

    def __len__(self):
        return len(self.items)

    def __contains__(self, item):
        return item in self.items

    def __add__(self, other):
        return Bag(self.items + other.items)

    def __eq__(self, other):
        return len(self) == len(other) and all(self.count(x) == other.count(x) for x in self.items)

b = Bag([1, 2])
b.remove(int(input("remove which? ")))
print(b.items)
