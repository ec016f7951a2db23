import unittest
from helpers import Slot, find_slot

DEBUG = True

def log(*words):
    if DEBUG:
        print("[bag]", *words)

class Bag:
    def __init__(self, items=()):
        self._slots = []
        self.kinds = 0
        self._size = 0
        for item in items:
            self.add(item)

    def add(self, item, times=1):
        slot = find_slot(self._slots, item)
        if slot is None:
            self._slots.append(Slot(item, times))
            self.kinds += 1
        else:
            slot.copies += times
        self._size += times

    def remove(self, item):
        log("remove", item)
        slot = find_slot(self._slots, item)
        if slot is None:
            raise KeyError("no " + repr(item) + " in the bag")
        slot.copies -= 1
        self._size -= 1
        if slot.copies == 0:
            self._slots.remove(slot)
            self.kinds -= 1

    def count(self, item):
        slot = find_slot(self._slots, item)
        return slot.copies if slot else 0

    def __len__(self):
        return self._size

    def __contains__(self, item):
        return self.count(item) > 0

    def __add__(self, other):
        both = Bag()
        for slot in self._slots + other._slots:
            both.add(slot.item, slot.copies)
        return both

    def __eq__(self, other):
        if not isinstance(other, Bag):
            return NotImplemented
        return self.kinds == other.kinds and all(other.count(s.item) == s.copies for s in self._slots)

class TestBag(unittest.TestCase):
    def test_len(self):
        self.assertEqual(len(Bag([1, 1, 2])), 3)

unittest.main()
