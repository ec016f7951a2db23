"""Writes a value as package snippet reads it.

It goes by the true type of a value, and by the methods of Python's own types, so that a class cannot pass for
something that it is not. No __eq__, __repr__ or __iter__ of a list's subclass is ever called.
"""

import sys
from itertools import islice

MOST_ITEMS, MOST_TEXT, MOST_BITS, DEEPEST, MOST_YIELDED = 100_000, 1 << 20, 1 << 19, 90, 200
VIEWS = (range, type({}.keys()), type({}.values()), type({}.items()))
# The types of the standard library that str describes in full.
TEXTUAL = """fractions.Fraction decimal.Decimal datetime.datetime datetime.date datetime.time datetime.timedelta
    pathlib.PurePath builtins.complex""".split()


class TooLarge(BaseException):
    pass


class Lacking(BaseException):
    """Its arguments are an object, and the attribute that this should have."""


def is_of(kind: type, name: str) -> bool:
    """Whether a type is a library's, or inherits from it. What is not imported has no objects."""
    module, _, name = name.rpartition(".")
    base = getattr(sys.modules.get(module), name, None)
    return isinstance(base, type) and base in type.mro(kind)


def name_of(kind: type) -> str:
    name = vars(type)["__name__"].__get__(kind)
    return name if name.isidentifier() else "object"


class Describer:
    """Classes are the names that the assignment asks for, and given those of the provided classes."""

    def __init__(self, classes: "set[str]", given: "set[str]") -> None:
        self.classes, self.given, self.modules = classes, given, set()

    def is_among(self, kind: type, names: "set[str]") -> bool:
        """Whether a type is one of the submission's with such a name, or inherits from one."""
        return any(name_of(base) in names and base.__module__ in self.modules for base in type.mro(kind))

    def describe(self, value: object, read: "list[str]", result: bool, drain: bool) -> str:
        """Read are the attributes to show of an object, and drain allows using up an iterator."""
        self.read, self.result, self.drain = read, result, drain
        self.items, self.text, self.inside = MOST_ITEMS, MOST_TEXT, []
        try:
            return self.write(value, 0)
        except TooLarge:
            return "too_large"

    def spend(self, items: int, text: int, depth: int) -> None:
        self.items -= items
        self.text -= text
        if self.items < 0 or self.text < 0 or depth > DEEPEST:
            raise TooLarge

    def each(self, base: type, values: object, depth: int) -> "list[str]":
        self.spend(base.__len__(values), 0, depth)
        return [
            repr(v) if type(v) is int and -1 << 60 < v < 1 << 60 else self.write(v, depth + 1)
            for v in [*base.__iter__(values)]
        ]

    def write(self, value: object, depth: int) -> str:
        kind = type(value)
        if value is None or kind is bool:
            return repr(value)
        if kind not in (int, str, list, tuple, float, dict, set):
            special = self.special(value, kind, depth)
            if special:
                return special
        if issubclass(kind, int):
            bits = int.bit_length(value)
            self.spend(0, bits // 4 if bits <= MOST_BITS else MOST_TEXT + 1, depth)
            return int.__repr__(value) if bits < 2000 else int.__format__(value, "#x")
        if issubclass(kind, str):
            self.spend(0, str.__len__(value), depth)
            return str.__repr__(value)
        if issubclass(kind, list):
            return f"[{', '.join(self.each(list, value, depth))}]"
        if issubclass(kind, tuple):
            return f"({''.join(item + ', ' for item in self.each(tuple, value, depth))})"
        if issubclass(kind, float):
            text = float.__repr__(value)
            return f"float('{text}')" if "n" in text else text
        if issubclass(kind, dict):
            self.spend(dict.__len__(value), 0, depth)
            pairs = [f"{self.write(k, depth + 1)}: {self.write(v, depth + 1)}" for k, v in [*dict.items(value)]]
            return "{%s}" % ", ".join(pairs if self.result else sorted(pairs))
        for base in (set, frozenset):
            if issubclass(kind, base):
                items = sorted(self.each(base, value, depth), key=lambda item: (len(item), item))
                return "{%s}" % ", ".join(items) if items else "set()"
        if issubclass(kind, (bytes, bytearray)):
            self.spend(0, len(memoryview(value)), depth)
            return repr(bytes(memoryview(value)))
        if hasattr(kind, "__next__") and not self.drain:
            return "iter([...])"
        if issubclass(kind, VIEWS) or hasattr(kind, "__next__"):
            items = [*islice(value, MOST_YIELDED + 1)]
            shown = self.each(list, items[:MOST_YIELDED], depth + 1) + ["..."] * (len(items) > MOST_YIELDED)
            return f"iter([{', '.join(shown)}])"
        return self.object(value, kind, depth)

    def special(self, value: object, kind: type, depth: int) -> str:
        """Describes a type of a library, or a class that the assignment names. Otherwise it returns ""."""
        if is_of(kind, "enum.Enum") and not issubclass(kind, (int, str)):
            return f"enum({self.write(value._name_, depth + 1)})"
        asked = self.read and self.read != ["__repr__"]
        if self.is_among(kind, self.classes) or asked and hasattr(value, self.read[0]):
            return self.object(value, kind, depth)
        if is_of(kind, "numpy.ndarray") or is_of(kind, "numpy.generic"):
            self.spend(0, value.size * 10, depth)  # before a huge array is copied
            plain = value.tolist()
            text = self.write(float(plain) if type(plain) is kind else plain, depth + 1)
            return f"array({text})" if value.shape else text
        if is_of(kind, "collections.deque") or is_of(kind, "array.array"):
            base = next(base for base in type.mro(kind) if base.__name__ in ("deque", "array"))
            return f"{base.__name__}([{', '.join(self.each(base, value, depth + 1))}])"
        for name in TEXTUAL:
            if is_of(kind, name):
                module, _, name = name.rpartition(".")
                return f"{name}({self.write(getattr(sys.modules[module], name).__str__(value), depth + 1)})"
        return ""

    def object(self, value: object, kind: type, depth: int) -> str:
        """An object shows its attributes only where students have no choice of them."""
        names = self.read
        if not names and self.is_among(kind, self.given):
            names = sorted(getattr(value, "__dict__", getattr(kind, "__slots__", ())))
        elif not names and self.result and self.is_among(kind, self.classes):
            fields = getattr(kind, "__dataclass_fields__", getattr(kind, "_fields", ()))
            names = [name for name in fields if name[0] != "_" and hasattr(value, name)]
        if any(value is outer for outer in self.inside) or depth > DEEPEST - 10:
            names = []
        self.spend(len(names), 0, depth)
        self.inside.append(value)
        parts = [f"{n}: {self.write(self.attribute(value, n), depth + 1)}" for n in names if n.isidentifier()]
        self.inside.pop()
        return "%s{%s}" % (name_of(kind), ", ".join(parts))

    def attribute(self, value: object, name: str) -> object:
        if not hasattr(value, name) and not hasattr(type(value), name):
            raise Lacking(value, name)
        found = getattr(value, name)
        return found() if getattr(found, "__self__", None) is value else found
