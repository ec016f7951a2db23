from dataclasses import dataclass

@dataclass
class Slot:
    item: object
    copies: int

def find_slot(slots, item):
    for slot in slots:
        if slot.item == item:
            return slot
    return None
