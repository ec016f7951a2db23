"""Reads a case of calls, as umpire writes it, for an exercise's valid.py.

A validator defines a stand-in for each function or class of the statement and
hands them to `check`, which makes the case's calls on them. An argument must
fit its parameter's annotation, and the stand-in demands the rest with
`require`. A stand-in also returns and changes what the statement says, since a
later call may depend on that.

    Java, C, C++          the stand-in gets
    array, list, vector   a list, with None for an item that has no value
    &variable             a list of one item
    char array in C       a Buffer
    char                  a str of one character
    null, NULL            None

Exit status: 0 if every call is allowed, 1 if one is not, 3 if a line cannot be read.
"""

import ast
import functools
import inspect
import math
import re
import sys
import types
import typing
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, NoReturn


@dataclass
class Buffer:
    """A char array of `size` bytes. `text` is None while it holds no string."""

    size: int
    text: str | None


def require(condition: object, reason: str) -> None:
    if not condition:
        _stop(1, reason)


def check(language: str, *stand_ins: Any) -> None:
    """Judges the case on standard input. `language` is python, java, c or cpp."""
    names = {s.__name__: _checked(s) for s in stand_ins}
    run = functools.partial(_run_python, names) if language == "python" else _Reader(names).run
    for line in sys.stdin.buffer.read().decode(errors="surrogateescape").split("\n"):
        try:
            run(line.strip())
        except SyntaxError:
            _stop(3, f"cannot read {line!r}")
        except AttributeError as error:
            _stop(1, f"not in the statement: {error}")


def _stop(status: int, reason: str) -> NoReturn:
    print(reason)
    sys.exit(status)


def _fits(value: Any, hint: Any) -> bool:
    origin, parts = typing.get_origin(hint), typing.get_args(hint)
    if origin is types.UnionType:
        return any(_fits(value, part) for part in parts)
    if hint is float:
        return type(value) in (int, float)
    if type(value) is not (origin or hint):
        return hint is Any
    if origin is list:
        return all(_fits(item, parts[0]) for item in value)
    if origin is tuple:
        return len(value) == len(parts) and all(map(_fits, value, parts))
    if origin is dict:
        return all(_fits(k, parts[0]) and _fits(v, parts[1]) for k, v in value.items())
    return True


def _checked(stand_in: Any) -> Any:
    """Makes a function, or each method of a class, refuse arguments that do not fit."""
    if isinstance(stand_in, type):
        for name, member in list(vars(stand_in).items()):
            if isinstance(member, staticmethod):
                setattr(stand_in, name, staticmethod(_checked(member.__func__)))
            elif inspect.isfunction(member):
                setattr(stand_in, name, _checked(member))
        return stand_in
    signature, hints = inspect.signature(stand_in), typing.get_type_hints(stand_in)

    def call(*args: Any, **keywords: Any) -> Any:
        try:
            bound = signature.bind(*args, **keywords)
        except TypeError as error:
            _stop(1, f"{stand_in.__name__}: {error}")
        for name, value in bound.arguments.items():
            require(_fits(value, hints.get(name, Any)), f"{stand_in.__name__}: {name} is of the wrong type")
        return stand_in(*args, **keywords)

    return call


def _run_python(names: dict[str, Any], line: str) -> None:
    try:
        exec(line, names)
    except NameError as error:
        if f"{error.name}(" not in line:
            raise SyntaxError from error
        _stop(1, f"not in the statement: {error.name}")
    except TypeError as error:  # such as len() of an object that has no length
        _stop(1, f"not in the statement: {error}")


_TOKEN = re.compile(
    r"""//.*|"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])+'|\d[\d.]*(?:[eE][-+]?\d+)?[a-zA-Z]*"""
    r"|(?:Double|Float|List|Arrays)\.\w+|\w+|::|\S"
)
_NAME = r"[A-Za-z_]\w*"
_DECLARATION = re.compile(
    rf"(?P<type>{_NAME}[\w:<>\[\], *]*?[ *])(?P<name>{_NAME}) *(?P<sizes>(?:\[\d*\])*) *(?P<rest>[=(;].*)"
)
_SHOW = re.compile(r"(?:System\.out\.print|printf\(|puts\(|std::cout|for \()")
_CONSTANTS = {
    "true": True, "false": False, "null": None, "NULL": None, "nullptr": None,
    "INFINITY": math.inf, "NAN": math.nan, "Double.NaN": math.nan,
    "Double.POSITIVE_INFINITY": math.inf, "Double.NEGATIVE_INFINITY": -math.inf,
}  # fmt: skip


class _Reader:
    """Runs lines of Java, C or C++. Each variable is kept in a list of one item."""

    def __init__(self, stand_ins: dict[str, Any]) -> None:
        self.stand_ins = stand_ins
        self.variables: dict[str, list[Any]] = {}
        self.tokens: list[str] = []

    def run(self, line: str) -> None:
        if field := re.match(rf"System\.out\.println\(({_NAME}\.{_NAME})\);", line):
            line = field[1] + ";"
        if not line or line.startswith("//") or _SHOW.match(line):
            return
        declared = None if line.startswith("new ") else _DECLARATION.fullmatch(line)
        text = declared["rest"] if declared else line
        self.tokens = [t for t in _TOKEN.findall(text) if not t.startswith("//")]
        if declared:
            self.variables[declared["name"]] = [self.declare(declared["type"].strip(), declared["sizes"])]
        else:
            self.expression()
        if self.tokens != [";"]:
            raise SyntaxError

    def declare(self, kind: str, sizes: str) -> Any:
        value = None
        if self.skip("="):
            value = self.expression()
        elif kind in self.stand_ins:
            return self.stand_ins[kind](*(self.items(")") if self.skip("(") else []))
        elif "vector" in kind:
            return []
        size = re.match(r"\[(\d+)\]", sizes)
        if kind.endswith("char") and sizes.count("[") == 1 and not isinstance(value, list):
            needed = len((value or "").encode(errors="surrogateescape")) + 1
            room = int(size[1]) if size else needed
            return Buffer(room, value if needed <= room else None)
        if size:
            return [None] * int(size[1]) if value is None else value + [0] * (int(size[1]) - len(value))
        return value

    def take(self) -> str:
        if not self.tokens:
            raise SyntaxError
        return self.tokens.pop(0)

    def skip(self, token: str) -> bool:
        return self.tokens[:1] == [token] and bool(self.take())

    def items(self, end: str) -> list[Any]:
        items = []
        while not self.skip(end):
            if items and not self.skip(","):
                raise SyntaxError
            items.append(self.expression())
        return items

    def expression(self) -> Any:
        value = self.operand()
        while self.skip(".") or self.skip("::"):
            name = self.take()
            if self.skip("="):
                setattr(value, name, self.expression())
            elif self.skip("("):
                value = getattr(value, name)(*self.items(")"))
            else:
                value = getattr(value, name)
        return value

    def operand(self) -> Any:
        token = self.take()
        if token in _CONSTANTS:
            return _CONSTANTS[token]
        if token[0] in "\"'":
            return ast.literal_eval(re.sub(r"\\(.)", lambda m: "?" if m[1] == "?" else m[0], token))
        if token[0].isdigit():
            return ast.literal_eval(token.rstrip("fFlLuU"))
        if token == "-":
            return -self.operand()
        if token == "{":
            return self.items("}")
        if token == "&" and self.tokens and self.tokens[0] in self.variables:
            return self.variables[self.take()]
        if token == "(":  # a cast
            while self.take() != ")":
                pass
            return self.operand()
        if token == "new":
            token = self.take()
            if self.skip("<") and not self.skip(">"):
                raise SyntaxError
        if re.fullmatch(r"[\w.]+", token) and self.skip("("):
            return self.function(token)(*self.items(")"))
        if token in self.variables:
            return self.variables[token][0]
        if token in self.stand_ins:
            return self.stand_ins[token]
        raise SyntaxError

    def function(self, name: str) -> Callable[..., Any]:
        if name in ("List.of", "Arrays.asList"):
            return lambda *items: list(items)
        if name == "ArrayList":
            return lambda items=(): list(items)
        require(name in self.stand_ins, f"not in the statement: {name}")
        return self.stand_ins[name]
