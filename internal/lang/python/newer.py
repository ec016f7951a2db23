"""Tells code for a newer Python from a syntax error: it compiles once the newer forms are written the old way."""

from __future__ import annotations

import re
import sys
from typing import Callable

TOKEN = re.compile(r"""#[^\n]*|(?P<prefix>\w*)(?P<quote>'''|\"\"\"|'|")|\w+|[!=<>]=|.""", re.S)


def skip_string(text: str, start: re.Match[str], kinds: str) -> int:
    """Returns where a string ends. Its fields are checked if its prefix is one of kinds."""
    prefix, quote, at = start["prefix"].lower(), start["quote"], start.end()
    has_fields = prefix.strip("r") in list(kinds)
    while not text.startswith(quote, at):
        if text[at] == "\n" and len(quote) == 1:
            raise SyntaxError
        if text[at] == "\\":
            at += 1 if has_fields and text[at + 1] in "{}" else 2
        elif not has_fields or text[at] not in "{}":
            at += 1
        elif text[at + 1] == text[at]:
            at += 2
        elif text[at] == "{":
            at = skip_field(text, at + 1, kinds)
        else:
            raise SyntaxError
    return at + len(quote)


def skip_field(text: str, at: int, kinds: str) -> int:
    expression, at = flatten(text, at, kinds, ("}", "!", ":"))
    if not expression.strip():
        raise SyntaxError
    compile("(" + expression.rstrip().rstrip("=") + "\n)", "", "eval")
    if text[at : at + 2] in ("!r", "!s", "!a"):
        at += 2
    if text[at] not in ":}":
        raise SyntaxError
    while text[at] != "}":
        at = skip_field(text, at + 1, kinds) if text[at] == "{" else at + 1
    return at + 1


def flatten(text: str, at: int, kinds: str, stops: tuple[str, ...] = ()) -> tuple[str, int]:
    """Returns code with its formatted strings emptied, up to a stop outside all brackets."""
    code, depth = "", 0
    while token := TOKEN.match(text, at):
        if depth == 0 and token[0] in stops:
            break
        depth += (token[0] in ("(", "[", "{")) - (token[0] in (")", "]", "}"))
        end = skip_string(text, token, kinds) if token["quote"] else token.end()
        code += '""' if (token["prefix"] or "").lower().strip("r") in list(kinds) else text[at:end]
        at = end
    return code, at


def replacing(pattern: str, old_form: str) -> Callable[[str], str]:
    return lambda text: re.sub(pattern, old_form, text, flags=re.M)


PARAMETERS = r"\[[*\w](?:[^][\n]|\[[^][\n]*\])*\]"
NEWS: list[tuple[int, Callable[[str], str]]] = [
    (10, replacing(r"^([ \t]*)(?:match|case)\b[^\n=:][^\n]*?:(?=[ \t]*(?:#|$|\w[^:\n]*$))", r"\1if 1:")),
    (11, replacing(r"^([ \t]*except)[ \t]*\*", r"\1 ")),
    (12, lambda text: flatten(text, 0, "f")[0]),
    (12, replacing(rf"\b((?:def|class) +\w+){PARAMETERS}", r"\1")),
    (12, replacing(rf"^([ \t]*)type +(\w+)(?:{PARAMETERS})? *=", r"\1\2 =")),
    (14, lambda text: flatten(text, 0, "ft")[0]),
    (14, replacing(r"^([ \t]*except) +([\w.]+(?:, *[A-Z]\w+)+) *:", r"\1 (\2):")),
]


def version_for(text: str) -> int:
    """The minor version that the text needs, or 0 if no newer Python would compile it."""
    for minor, rewrite in NEWS:
        if minor <= sys.version_info[1]:
            continue
        try:
            text = rewrite(text)
            compile(text, "", "exec", dont_inherit=True)
        except (SyntaxError, ValueError, IndexError, RecursionError, MemoryError, OverflowError):
            continue
        return minor
    return 0
