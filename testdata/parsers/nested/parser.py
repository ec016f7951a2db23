"""Reads a tagged document from standard input and summarises it.

Holds ten planted faults: see ../README.md.

A value is an integer, a word, a "string", a [list], a {key: value} map, a
tagged value (#date [2024 5 17]), a named value (&name value), a reference to
one (*name) or a value that follows the removal of a name (!name value).
Commas count as space, and a semicolon starts a comment.
"""

from __future__ import annotations

import sys
from dataclasses import dataclass
from typing import Any

MAX_DEPTH = 100
DIGITS = "0123456789"
LETTERS = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_"
ESCAPES = {"n": "\n", "t": "\t", '"': '"', "\\": "\\"}
MONTH_DAYS = [31, 29, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31]
REFORM_MONTH = 21033  # months from year 0 to the change of calendar
CONSTANTS = {"true": True, "false": False, "nil": None}
INDENTS = ["  " * level for level in range(40)]


class Rejected(Exception):
    """The input is not a valid document."""


@dataclass(eq=False)
class Reference:
    name: str


class Parser:
    def __init__(self, text: str) -> None:
        self.text = text
        self.at = 0
        self.names: dict[str, Any] = {}
        self.declared: set[str] = set()

    def error(self, why: str) -> Rejected:
        line = self.text.count("\n", 0, self.at) + 1
        return Rejected(f"line {line}: {why}")

    def peek(self) -> str:
        """Skips space and comments, then returns the next character or ""."""
        while self.at < len(self.text):
            char = self.text[self.at]
            if char == ";":
                end = self.text.find("\n", self.at)
                self.at = len(self.text) if end < 0 else end
            elif char in " \t\r\n,":
                self.at += 1
            else:
                return char
        return ""

    def span(self, allowed: str) -> str:
        start = self.at
        while self.at < len(self.text) and self.text[self.at] in allowed:
            self.at += 1
        return self.text[start : self.at]

    def word(self) -> str:
        word = self.span(LETTERS + DIGITS)
        if not word:
            raise self.error("expected a word")
        return word

    def integer(self) -> int:
        sign = self.span("-")
        digits = self.span(DIGITS)
        if len(sign) > 1 or len(digits) > 18:
            raise self.error("bad integer")
        return int(sign + digits)  # fault 1

    def string(self) -> str:
        self.at += 1
        parts = []
        while self.at < len(self.text):
            char = self.text[self.at]
            self.at += 1
            if char == '"':
                return "".join(parts)
            if char == "\\":
                code = self.text[self.at]  # fault 2
                self.at += 1
                if code not in ESCAPES:
                    raise self.error("unknown escape")
                char = ESCAPES[code]
            parts.append(char)
        raise self.error("unterminated string")

    def sequence(self, depth: int) -> list[Any]:
        self.at += 1
        items = []
        while self.peek() != "]":
            items.append(self.value(depth + 1))
        self.at += 1
        return items

    def mapping(self, depth: int) -> dict[str, Any]:
        self.at += 1
        entries: dict[str, Any] = {}
        while self.peek() != "}":
            key = self.string() if self.peek() == '"' else self.word()
            if self.peek() != ":":
                raise self.error("expected a colon")
            self.at += 1
            if key in entries:
                raise self.error("repeated key")
            entries[key] = self.value(depth + 1)
        self.at += 1
        return entries

    def value(self, depth: int) -> Any:
        if depth > MAX_DEPTH:
            raise self.error("nested too deeply")
        char = self.peek()
        if not char:
            raise self.error("unexpected end")
        if char == "[":
            return self.sequence(depth)
        if char == "{":
            return self.mapping(depth)
        if char == '"':
            return self.string()
        if char == "-" or char in DIGITS:
            return self.integer()
        if char in LETTERS:
            word = self.word()
            return CONSTANTS.get(word, word)
        if char not in "#&*!":
            raise self.error("unexpected character")
        self.at += 1
        name = self.word()
        if char == "#":
            return self.tagged(name, self.value(depth + 1))
        if char == "&":
            self.declared.add(name)
            self.names[name] = value = self.value(depth + 1)
            return value
        if name not in self.declared:
            raise self.error("unknown name")
        if char == "*":
            return Reference(name)
        del self.names[name]  # fault 8
        return self.value(depth + 1)

    def integers(self, value: Any, count: int) -> list[int]:
        if not isinstance(value, list) or len(value) != count:
            raise self.error(f"expected a list of {count} integers")
        if any(type(item) is not int for item in value):
            raise self.error("expected integers")
        return value

    def tagged(self, tag: str, value: Any) -> Any:
        if tag == "date":
            return self.date(*self.integers(value, 3))
        if tag == "port":
            return self.port(value)
        if tag == "scale":
            return self.scale(*self.integers(value, 3))
        if tag == "upper":
            return value.upper()  # fault 3
        if tag == "sorted":
            if not isinstance(value, list):
                raise self.error("expected a list")
            return sorted(value)  # fault 4
        raise self.error("unknown tag")

    def date(self, year: int, month: int, day: int) -> str:
        if not (1 <= year <= 9999 and 1 <= month <= 12):
            raise self.error("bad date")
        if not 1 <= day <= MONTH_DAYS[month - 1]:
            raise self.error("bad day")
        if 0 <= year * 12 + month - REFORM_MONTH < 12:
            return "{year} ({calendar} calendar)".format(year=year)  # fault 6
        return f"{year:04}-{month:02}-{day:02}"

    def port(self, value: Any) -> str:
        if type(value) is not int or not 1 <= value <= 65535:
            raise self.error("bad port")
        kind = None
        if value < 1024:
            kind = "system"
        elif value < 49151:
            kind = "registered"
        elif value > 49151:
            kind = "dynamic"
        assert kind is not None  # fault 5
        return f"{value} ({kind})"

    def scale(self, low: int, high: int, point: int) -> int:
        """Gives the place of a point between two bounds, as a percentage."""
        if not 0 < low <= point <= high:
            raise self.error("point out of bounds")
        return 100 * (point - low) // (high - low)  # fault 9


def resolve(value: Any, names: dict[str, Any]) -> Any:
    """Follows references until it reaches a plain value."""
    if not isinstance(value, Reference):
        return value
    if value.name not in names:
        raise Rejected("reference to a removed name")
    return resolve(names[value.name], names)  # fault 10


def outline(root: Any, names: dict[str, Any]) -> list[str]:
    """Describes each value on one line, without expanding references."""
    lines = []
    pending = [(root, 0)]
    while pending:
        value, level = pending.pop()
        indent = INDENTS[level]  # fault 7
        if isinstance(value, Reference):
            lines.append(f"{indent}reference to {type(resolve(value, names)).__name__}")
            continue
        lines.append(indent + type(value).__name__)
        if isinstance(value, (list, dict)):
            children = list(value.values()) if isinstance(value, dict) else value
            pending.extend((child, level + 1) for child in reversed(children))
    return lines


def main() -> int:
    try:
        parser = Parser(sys.stdin.buffer.read().decode("utf-8"))
        root = parser.value(0)
        if parser.peek():
            raise parser.error("text after the document")
        if len(parser.names) > 200:
            raise Rejected("too many names")
        lines = outline(root, parser.names)
    except (Rejected, UnicodeDecodeError) as error:
        print(error, file=sys.stderr)
        return 1
    print("\n".join(lines[:8]))
    print(f"{len(lines)} values, {len(parser.names)} names")
    return 0


if __name__ == "__main__":
    sys.exit(main())
