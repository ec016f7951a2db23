"""Describes the Python files under the working folder, as JSON, without running them.

Arguments: the standard modules that are harmless to import, and the well-known libraries. For a library, there follow
the names that the assignment may take from it, and those that it does ask for.
"""

from __future__ import annotations

import ast
import builtins
import importlib.util
import json
import marshal
import os
import re
import sys
import warnings

TYPE_CHECKING = False  # typing is slow to import
if TYPE_CHECKING:
    from typing import Any, Iterator

DEFINITIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)
IMPORTS = (ast.Import, ast.ImportFrom)
HARMLESS, LIBRARIES = sys.argv[1].split() + ["sys"], sys.argv[2].split()
CELL_BREAK = b"\f\n"
TOOLS: dict[str, dict[str, Any]] = {}
STANDARD = getattr(sys, "stdlib_module_names", {*HARMLESS, "msvcrt", "winreg", "winsound"})


def mentions(nodes: list[ast.AST]) -> set[str]:
    """Every name that the nodes use. Opening descriptor 0 counts as using stdin."""
    names: set[str] = set()
    for node in (inner for outer in nodes for inner in ast.walk(outer)):
        if isinstance(node, ast.Name):
            names.add(node.id)
        elif isinstance(node, ast.Attribute):
            names.add(node.attr)
        elif isinstance(node, ast.Call) and node.args and isinstance(node.args[0], ast.Constant):
            called = getattr(node.func, "id", getattr(node.func, "attr", ""))
            if called in ("open", "fdopen", "read") and node.args[0].value in (0, "/dev/stdin"):
                names.add("stdin")
    return names


def unbound(tree: ast.AST) -> set[str]:
    """The names that only a star import could supply."""
    used: set[str] = set()
    bound = {*dir(builtins), "__file__", "exit", "quit"}
    for node in ast.walk(tree):
        if isinstance(node, ast.Name):
            (used if isinstance(node.ctx, ast.Load) else bound).add(node.id)
        elif isinstance(node, ast.alias):
            bound.add(bound_name(node))
        else:
            bound.add(getattr(node, "name", None) or getattr(node, "arg", None) or "")
    return used - bound


def bound_name(alias: ast.alias) -> str:
    return alias.asname or alias.name.partition(".")[0]


def unguarded(node: ast.AST) -> Iterator[ast.Import | ast.ImportFrom]:
    """The imports whose failure no try statement around them expects."""
    for child in ast.iter_child_nodes(node):
        if isinstance(child, IMPORTS):
            yield child
        elif not isinstance(child, (ast.Try, ast.expr)):
            yield from unguarded(child)


def gives_up(last: ast.stmt, in_main: bool) -> bool:
    """Whether the last statement of a handler ends the program."""
    called = last.value.func if isinstance(last, ast.Expr) and isinstance(last.value, ast.Call) else None
    exits = getattr(called, "id", getattr(called, "attr", "")) in ("exit", "quit", "_exit")
    return exits or isinstance(last, ast.Raise) or in_main and isinstance(last, ast.Return)


def farewells(tree: ast.Module) -> dict[ast.stmt, dict[str, Any]]:
    """The statements whose ImportError is caught only to end the program, with its longest line of words."""
    main = next((node.body for node in tree.body if isinstance(node, ast.FunctionDef) and node.name == "main"), [])
    catching = {"ImportError", "ModuleNotFoundError", "Exception", "BaseException"}
    found: dict[ast.stmt, dict[str, Any]] = {}
    for node in (node for node in ast.walk(tree) if isinstance(node, ast.Try)):
        handler = next((h for h in node.handlers if not h.type or mentions([h.type]) & catching), None)
        if handler and gives_up(handler.body[-1], node in main):
            texts = [n.value for n in ast.walk(handler) if isinstance(n, ast.Constant) and isinstance(n.value, str)]
            words = max((line.strip() for text in texts for line in text.splitlines()), key=len, default="")
            found.update((inner, {"words": words, "certain": node in tree.body}) for inner in node.body)
    return found


def spell(node: ast.Import | ast.ImportFrom, alias: ast.alias) -> str:
    start = f"from {'.' * node.level}{node.module or ''} " if isinstance(node, ast.ImportFrom) else ""
    return f"{start}import {alias.name}" + (f" as {alias.asname}" if alias.asname else "")


def installed(name: str) -> bool:
    try:
        return importlib.util.find_spec(name) is not None
    except (ImportError, ValueError):
        return name in sys.modules


def familiar(name: str, own: set[str]) -> bool:
    """Whether a module that is not installed is a misspelling, or standard on another system."""
    import difflib

    others = [other for other in (*HARMLESS, *LIBRARIES) if abs(len(other) - len(name)) < 2]
    near = difflib.get_close_matches(name.lower(), [other.lower() for other in (*others, *own)], cutoff=0.75)
    return name in STANDARD or bool(near)


def tool(name: str) -> dict[str, Any]:
    """Runs another compiled file of ours, which is not on the path."""
    if name not in TOOLS:
        with open(os.path.join(os.path.dirname(__file__), name + "c"), "rb") as file:
            exec(marshal.loads(file.read()[16:]), TOOLS.setdefault(name, {}))
    return TOOLS[name]


def resolves(statement: str) -> bool:
    """Tries an import. The submission is not on the path, so none of its code runs."""
    try:
        exec(statement, {})
    except Exception:
        return False
    return True


def complaint(path: str, error: Exception) -> str:
    import traceback

    words = "".join(traceback.format_exception_only(type(error), error))
    return words if getattr(error, "filename", None) else f'  File "{path}"\n{words}'


def refusal(path: str, data: bytes) -> str:
    try:
        compile(data, path, "exec", dont_inherit=True)
    except (SyntaxError, ValueError, RecursionError, MemoryError, OverflowError) as error:
        return complaint(path, error)
    return ""


class Source:
    def __init__(self, path: str) -> None:
        self.path = path
        with open(path, "rb") as file:
            self.data = file.read()
        self.error = refusal(path, self.data)
        self.broken_cells: list[str] = []
        if self.error and CELL_BREAK in self.data and sys.argv[3:]:
            self.drop_broken_cells()
        self.text = self.data.decode("utf-8", "replace")
        self.tree = self.parse()
        self.imports = [node for node in ast.walk(self.tree) if isinstance(node, IMPORTS)]
        self.names = mentions([self.tree])

    def drop_broken_cells(self) -> None:
        """A notebook runs its other cells all the same. The last that defines a wanted name has to compile."""
        cells, told = self.data.split(CELL_BREAK), []
        defined = [{*re.findall(r"(?m)^(?:def|class) +(\w+)", cell.decode("utf-8", "replace"))} for cell in cells]
        for i, cell in enumerate(cells):
            if refusal(self.path, cell) and not defined[i].difference(*defined[i + 1 :]) & {*sys.argv[4].split()}:
                cells[i] = b"\n" * cell.count(b"\n")
                told.append(f"Left out code cell {i + 1} of the notebook, which does not compile.")
        self.data, self.broken_cells = CELL_BREAK.join(cells), told
        self.error = refusal(self.path, self.data)

    def parse(self) -> ast.Module:
        try:
            return ast.parse(self.data)
        except (SyntaxError, ValueError, RecursionError, MemoryError):
            # The imports of a broken file still tell what part it plays.
            lines = re.findall(r"(?m)^(?:from [\w.]+ )?import (?:\*|[\w.]+)", self.text)
        body: list[ast.stmt] = []
        for line in lines:
            try:
                body += ast.parse(line).body
            except SyntaxError:
                continue
        return ast.Module(body=body, type_ignores=[])

    def taken(self) -> set[str]:
        """The names that this file may take from another."""
        names = {node.attr for node in ast.walk(self.tree) if isinstance(node, ast.Attribute)}
        asked = {a.name for node in self.imports if isinstance(node, ast.ImportFrom) for a in node.names}
        return names | asked | (self.names if "*" in asked else set())

    def lacks(self, own: set[str]) -> list[str]:
        """The names that this file expects of standard modules in vain."""
        modules: dict[str, str] = {}
        asked: set[tuple[str, str]] = set()
        for node in unguarded(self.tree):
            if isinstance(node, ast.Import):
                modules.update((alias.asname or alias.name, alias.name) for alias in node.names)
            elif not node.level:
                asked.update((node.module or "", alias.name) for alias in node.names if bound_name(alias) in self.names)
        for use in ast.walk(self.tree):
            if isinstance(use, ast.Attribute) and isinstance(use.ctx, ast.Load) and isinstance(use.value, ast.Name):
                asked.add((modules.get(use.value.id, ""), use.attr))
        return sorted(
            f"{module}.{name}" for module, name in asked
            if module in HARMLESS and module not in own and not resolves(f"from {module} import {name}")
        )

    def describe(self, own: set[str], others: list[Source]) -> dict[str, Any]:
        body = self.tree.body
        statements = [
            node for node in body
            if not isinstance(node, DEFINITIONS + IMPORTS)
            and not isinstance(getattr(node, "value", None), ast.Constant)
        ]
        runs = mentions(list(statements))
        defines: dict[str, list[str]] = {}
        for node in body:
            if isinstance(node, DEFINITIONS):
                defines.setdefault(node.name, []).extend(mentions([node]))
        for node in self.imports:
            for alias in node.names:
                defines.setdefault(bound_name(alias), []).append(alias.name)
        if self.error:
            runs |= set(re.findall(r"\w+", self.text))
        repairs, dropped, repaired = self.repair(own, others)
        bare = list(unguarded(self.tree))
        fatal = farewells(self.tree)
        library = {}
        if sys.argv[3:] and not self.error:
            roots = {*sys.argv[3].split()}.union(*(other.taken() for other in others if self.feeds(other)))
            library = tool("trim.py")["describe"](repaired.encode() or self.data, roots, {*sys.argv[4].split()}, own)
        elif not self.error:
            library = {"selfContained": tool("trim.py")["is_self_contained"](self.tree.body, own)}
        return {
            **library,
            "numpy": "statements" in library and installed("numpy"),
            "cells": self.text if self.broken_cells else "",
            "error": self.error,
            "newer": tool("newer.py")["version_for"](self.text) if self.error else 0,
            "lacks": self.lacks(own),
            "functions": re.findall(r"(?m)^(?:async +)?(?:def|class) +(\w+)", self.text),
            "guard": bool(re.search(r"(?m)^if\b.*__name__.*__main__|^if\b.*__main__.*__name__", self.text)),
            "acts": bool(self.error) or any(isinstance(n, ast.Call) for s in statements for n in ast.walk(s)),
            "runs": list(runs),
            "defines": defines,
            "imports": [
                {
                    "level": getattr(node, "level", 0),
                    "module": module,
                    "name": alias.name if isinstance(node, ast.ImportFrom) else "",
                    "certain": node in body,
                    "guarded": node not in bare,
                    "farewell": fatal.get(node),
                    "installed": not getattr(node, "level", 0) and installed(top),
                    "familiar": top in own or not installed(top) and familiar(top, own - {*self.path[:-3].split("/")}),
                }
                for node in self.imports
                for alias in node.names
                if alias not in dropped
                for module in [(node.module or "") if isinstance(node, ast.ImportFrom) else alias.name]
                for top in [module.partition(".")[0]]
            ],
            "shadows": any(installed(p) for p in self.path[:-3].split("/") if p.isidentifier() and p[:2] != "__"),
            "repairs": self.broken_cells + repairs,
            "repaired": repaired,
        }

    def repair(self, own: set[str], others: list[Source]) -> tuple[list[str], list[ast.alias], str]:
        """Blanks the unused imports that fail, and keeps every line where it was."""
        if self.error or self.names & {"eval", "exec", "globals", "locals", "vars"}:
            return [], [], ""
        used = self.names | {word for other in others if self.feeds(other) for word in other.taken()}
        lines = self.data.splitlines(keepends=True)
        repairs: list[str] = []
        dropped: list[ast.alias] = []
        for node in sorted(unguarded(self.tree), key=lambda n: (n.lineno, n.col_offset), reverse=True):
            failing = [alias for alias in node.names if self.is_useless(node, alias, used, own)]
            if not failing:
                continue
            dropped += failing
            repairs[:0] = [
                f"Left out the unused “{spell(node, alias)}” at {self.path}:{node.lineno}, which does not resolve."
                for alias in failing
            ]
            first, last = node.lineno - 1, (node.end_lineno or node.lineno) - 1
            kept = "; ".join(spell(node, alias) for alias in node.names if alias not in failing) or "pass"
            line = lines[first][: node.col_offset] + kept.encode() + lines[last][node.end_col_offset :]
            lines[first : last + 1] = [line] + [b"\n"] * (last - first)
        return repairs, dropped, b"".join(lines).decode("utf-8", "replace") if repairs else ""

    def feeds(self, other: Source) -> bool:
        name = self.path[:-3].replace("/__init__", "").rpartition("/")[2]
        return any(name in re.findall(r"\w+", spell(node, alias)) for node in other.imports for alias in node.names)

    def is_useless(self, node: ast.Import | ast.ImportFrom, alias: ast.alias, used: set[str], own: set[str]) -> bool:
        module = (node.module or alias.name) if isinstance(node, ast.ImportFrom) else alias.name
        top = module.partition(".")[0]
        if top in own or top == "__future__" or not installed(top) and own & {*module.split("."), alias.name}:
            return False
        if alias.name == "*":
            return not unbound(self.tree) and used == self.names and not installed(top)
        return bound_name(alias) not in used and not resolves(spell(node, alias))


def main() -> None:
    warnings.simplefilter("ignore")
    report = os.fdopen(os.dup(1), "w")
    os.dup2(2, 1)  # a module may print as it is imported
    paths = [os.path.relpath(os.path.join(top, name)) for top, _, names in os.walk(".") for name in names]
    sources = [Source(path.replace(os.sep, "/")) for path in sorted(paths)]
    own = {part for source in sources for part in source.path[:-3].split("/")}
    with report:
        json.dump({s.path: s.describe(own, [o for o in sources if o is not s]) for s in sources}, report)


main()
