from __future__ import annotations
import sys
from symbols import *


class RomanError(ValueError):
    pass


def to_roman(number: int) -> str:
    if not 0 < number <= BIGGEST:
        raise RomanError("cannot write that")
    text = "I" * number
    for long, short in SHORTEN:
        text = text.replace(long, short)
    return text


def from_roman(numeral: str) -> int:
    if numeral == "" or not PATTERN.fullmatch(numeral):
        raise RomanError("cannot read " + repr(numeral))
    values = [VALUE[c] for c in numeral]
    return sum(-a if a < b else a for a, b in zip(values, values[1:] + [0]))


if len(sys.argv) != 2:
    print("usage: python main.py NUMBER")
    sys.exit(2)
print(to_roman(int(sys.argv[1])))
