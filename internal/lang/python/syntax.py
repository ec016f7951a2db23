"""Describes Python files as flat lists of nodes, which syntax.go reads. None of their code is run.

Standard input has the files as JSON. The argument lists the standard modules that are harmless to import.
"""

from __future__ import annotations

import ast
import builtins
import json
import os
import sys
import warnings
from typing import Any, Iterator

sys.path.append(os.path.dirname(__file__))
from syntax_names import FUNCTIONS, NEUTRAL, TYPES, Names, Scope, bound_name, decorators, word  # noqa: E402

Facts = dict
FILLERS = "append appendleft extend insert add update setdefault sort reverse".split()
UNPARSED = (SyntaxError, ValueError, RecursionError, MemoryError)


def parse(text: str) -> ast.Module | None:
    """Leaves out the cells of a notebook that do not parse, as running it would."""
    cells, body, line = text.split("\n\f\n"), [], 0
    for cell in cells:
        try:
            body += ast.parse("\n" * line + cell).body
        except UNPARSED:
            if len(cells) == 1:
                return None
        line += cell.count("\n") + 2
    return ast.Module(body=body, type_ignores=[])


def is_guard(node: ast.AST) -> bool:
    test = node.test if isinstance(node, ast.If) and isinstance(node.up, ast.Module) else None
    test = test.values[0] if isinstance(test, ast.BoolOp) and isinstance(test.op, ast.And) else test
    return (isinstance(test, ast.Compare) and isinstance(test.ops[0], (ast.Eq, ast.In, ast.Is))
            and any(getattr(side, "id", "") == "__name__" for side in (test.left, *test.comparators)))


def successor(site: ast.AST) -> ast.AST | None:
    """The later definition that takes the place of a function or a class."""
    if not isinstance(site, (*FUNCTIONS, ast.ClassDef)) or not isinstance(site.up, (ast.Module, ast.ClassDef)):
        return None
    later = [s for s in site.home.sites[site.name] if s.up is site.up and s.lineno > site.lineno]
    return next((s for s in later if not {"setter", "deleter", "register"} & {*decorators(s)}), None)


def key(scope: Scope, name: str, site: ast.AST | None = None) -> str:
    return f"{scope.key} {name}" + (f" {site.lineno}" if site and successor(site) else "")


def visibility(name: str) -> list[str]:
    private = name.startswith("_") and not name.endswith("__")
    return ["private" if private else "public"] + (["static", "final"] if name.isupper() else [])


class Describer:
    def __init__(self, names: Names, tree: ast.Module, text: str) -> None:
        self.names, self.starts = names, [0, 0]
        for line in text.encode().split(b"\n"):
            self.starts.append(self.starts[-1] + len(line) + 1)
        self.nodes: list[Facts] = []
        self.supertypes: dict[str, list[str]] = {}
        stack = [(node, {}, -1, False) for node in reversed(tree.body)]
        while stack:
            node, facts, parent, idle = stack.pop()
            idle = idle or facts.get("word") == "hint"
            if "word" not in facts:
                facts = {**self.describe(node, idle), **facts}
            self.nodes.append({**self.span(node), **facts, "up": parent})
            parts = facts.get("parts") if "parts" in facts else self.parts(node)
            self.nodes[-1].pop("parts", None)
            stack += [(part, more, len(self.nodes) - 1, idle) for part, more in reversed(list(parts))]

    def span(self, node: ast.AST) -> Facts:
        if getattr(node, "end_lineno", None) is None or node.end_lineno >= len(self.starts):
            return {}
        start = self.starts[node.lineno] + node.col_offset
        if getattr(node, "decorator_list", None):
            start = self.starts[node.decorator_list[0].lineno] + node.col_offset
        return {"start": start, "end": self.starts[node.end_lineno] + node.end_col_offset}

    def parts(self, node: ast.AST) -> Iterator[tuple[ast.AST, Facts]]:
        def wrapped(part: ast.AST, kind: str) -> tuple[ast.AST, Facts]:
            return part, {"word": kind, "parts": [(part, {})]}

        if isinstance(node, ast.Assign):
            yield from ((part, {}) for part in (node.targets[0], node.value, *node.targets[1:]))
            return
        for field, value in ast.iter_fields(node):
            parts = [part for part in (value if isinstance(value, list) else [value]) if isinstance(part, ast.AST)]
            if field == "body" and isinstance(value, list):
                block = {"word": "block", "end": self.span(value[-1]).get("end"), "parts": [(s, {}) for s in value]}
                yield value[0], {**block, "trait": "started" if is_guard(node) else ""}
            elif isinstance(value, ast.arguments):
                yield from self.parameters(value)
            elif field in ("decorator_list", "ifs"):
                yield from (wrapped(part, "filter" if field == "ifs" else "decorator") for part in parts)
            elif field != "annotation" and field != "returns":
                role = {"role": "supertype"} if field == "bases" else {}
                yield from ((part, role) for part in parts if not isinstance(part, ast.expr_context)
                            and not isinstance(part, (ast.operator, ast.unaryop)))
        for hint in filter(None, (getattr(node, "annotation", None), getattr(node, "returns", None))):
            yield wrapped(hint, "hint")
        if isinstance(node, ast.ClassDef):
            for name, sites in {**node.inner.fields, **node.inner.sites}.items():
                if isinstance(sites[0], (ast.Name, ast.Attribute)) and not name.endswith("__"):
                    yield sites[0], {"word": "field", "name": name, "modifiers": visibility(name), "parts": []}

    def parameters(self, args: ast.arguments) -> Iterator[tuple[ast.AST, Facts]]:
        positional = args.posonlyargs + args.args
        defaults = [None] * (len(positional) - len(args.defaults)) + args.defaults
        for sign, arg, default in [
            *(("", *pair) for pair in zip(positional, defaults)), ("*", args.vararg, None),
            *((":", *pair) for pair in zip(args.kwonlyargs, args.kw_defaults)), ("**", args.kwarg, None),
        ]:
            if arg:
                parts = [*self.parts(arg), *([(default, {"role": "value"})] if default else [])]
                role = "" if self.names.is_self(arg) else "parameter"
                yield arg, {"role": role, "type": sign + arg.arg + "=" * bool(default), "parts": parts}

    def describe(self, node: ast.AST, idle: bool) -> Facts:
        facts: Facts = {"word": word(node)}
        name, selected = bound_name(node), self.names.selection(node)
        if isinstance(name, str) and hasattr(node, "home"):
            facts.update(self.binding(node, name))
        elif isinstance(node, ast.Name):
            facts.update(self.variable(node))
        elif selected:
            facts.update(self.attribute(node, *selected), word="attribute", name=selected[1])
        elif isinstance(node, ast.Constant):
            facts.update(value=hex(node.value) if type(node.value) is int and node.value > 1e300 else repr(node.value))
            facts.update(word="number" if type(node.value) in (int, float) else "constant")
        elif isinstance(node, ast.Expr) and isinstance(getattr(node.value, "value", None), str):
            facts.update(word="doc", parts=[])
        elif isinstance(node, (ast.BinOp, ast.UnaryOp, ast.AugAssign)):
            facts.update(type=word(node.op), word=word(node) if isinstance(node, ast.AugAssign) else word(node.op))
        elif isinstance(node, ast.Assert):
            facts.update(trait="checks")
        if isinstance(node, ast.AnnAssign) and not node.value:
            facts.update(word="expr")
        if isinstance(node, ast.alias) or self.names.loaded(node):
            facts.update(self.imported(node))
        if idle or self.only_qualifies(node):
            facts.pop("library", None)
        if facts.get("library", [""])[0].startswith(("builtins.print", "sys.stdout")):
            facts.update(trait="prints")
        return facts

    def binding(self, node: ast.AST, name: str) -> Facts:
        facts: Facts = {"name": name, "declares": key(node.home, name, node), "modifiers": visibility(name)}
        if isinstance(node, (*FUNCTIONS, ast.ClassDef)):
            facts["modifiers"] = visibility(name)[:1] + decorators(node) + ["async"] * word(node).startswith("async")
            marked = {"override", "setter", "deleter"} & {*decorators(node)}
            if successor(node):
                facts["trait"] = "replaced"
            elif node.scope.is_class and (name.endswith("__") or marked):
                facts["trait"] = "constructs" if name == "__init__" else "overrides"
        elif isinstance(node.up, (ast.For, ast.AsyncFor)):  # a counter that is left over is built for nobody
            facts.update(refers=[facts.pop("declares")], trait="bound")
        elif not isinstance(node.up, (ast.Assign, ast.AnnAssign, ast.AugAssign, ast.NamedExpr)):
            facts["trait"] = "bound"
        if isinstance(node, ast.ClassDef):
            own, *line = [f"{what.key}.{what.node.name}" if sort == "class" else str(what)
                          for sort, what in self.names.lineage(node.inner)]
            self.supertypes[own] = line
            facts.update(word="class", **{"class": own})
        return facts

    def variable(self, node: ast.Name) -> Facts:
        scope = self.names.holder(node)
        if not scope:
            return {"name": node.id, **self.library(node)}
        sites = scope.sites[node.id]
        # The top level sees the definition of the moment, and a function the last one.
        earlier = [s for s in sites if node.scope is scope and successor(s) and s.lineno < node.lineno]
        current = next((s for s in earlier if node.lineno <= successor(s).lineno), None)
        facts = {"name": node.id, "refers": [key(scope, node.id, current)]}
        if all(isinstance(site, ast.alias) for site in sites):
            facts.update(self.library(node))
        return {**facts, **self.filling(node, facts["refers"][0])}

    def library(self, node: ast.AST) -> Facts:
        sort, what = self.names.of(node) or NEUTRAL
        return {"library": [what], "method": sort == "method"} if sort in ("library", "method") else {}

    def attribute(self, node: ast.AST, receiver: ast.AST, name: str) -> Facts:
        names = self.names
        meaning = names.of(receiver) or NEUTRAL
        owner = names.owner(meaning, name)
        owners = [c for c in names.classes if name in c.sites or name in c.fields]
        if owner or meaning.sort in ("object", "class") and not self.library(node):
            heirs = [c for c in owners if c is not owner and meaning.sort in ("object", "class")
                     and ("class", meaning.what) in names.lineage(c)]
            facts = {"refers": [key(scope, name) for scope in filter(None, [owner, *heirs])]}
            if owner and not owner.is_class and all(isinstance(site, ast.alias) for site in owner.sites[name]):
                facts.update(self.library(node))
            if owner and isinstance(getattr(node, "ctx", None), ast.Store):
                return {"declares": facts["refers"][0], "modifiers": visibility(name)}
            return {**facts, **(self.filling(node, facts["refers"][0]) if owner else {})}
        if meaning.sort != "neutral":
            return self.library(node)
        if owners or name in names.loose:
            return {"refers": [key(scope, name) for scope in owners], "unsure": True}
        types = [f"builtins.{t}.{name}" for t in TYPES if hasattr(getattr(builtins, t), name)]
        called = getattr(node.up, "func", None) is node
        # What is only named may be a field of a named tuple.
        return {"library": types or ["?." + name], "method": True} if called or name in FILLERS else {}

    def filling(self, node: ast.AST, variable: str) -> Facts:
        return {"declares": variable, "trait": "fills"} if self.fills(node, True) else {}

    def fills(self, node: ast.AST, follow: bool) -> bool:
        """Whether something is put into the value here, or by the function that it is passed to."""
        while isinstance(node.up, (ast.Subscript, ast.Attribute)) and node.up.value is node:
            node = node.up
            if isinstance(node.ctx, ast.Store) or getattr(node, "attr", "") in FILLERS:
                return True
        call = node.up
        if not follow or not isinstance(call, ast.Call) or node not in call.args or not isinstance(call.up, ast.Expr):
            return False
        scope = isinstance(call.func, ast.Name) and self.names.holder(call.func)
        callee = scope and scope.sites[call.func.id][-1]
        if not isinstance(callee, FUNCTIONS):
            return self.names.named(call.func) in ("heapq.heappush", "bisect.insort")
        taken = [arg.arg for arg in callee.args.args[call.args.index(node):][:1]]
        return any(getattr(inner, "id", None) in taken and self.fills(inner, False) for inner in ast.walk(callee))

    def imported(self, node: ast.AST) -> Facts:
        names, statement = self.names, node.up
        if not isinstance(node, ast.alias):
            sort, what = names.module(names.loaded(node), node.scope)
            return {"imports": what if sort == "library" else "", **self.library(node)}
        if isinstance(statement, ast.Import):
            sort, what = names.module(node.name, node.scope)
            return {"imports": what if sort == "library" else ""}
        source = names.source(statement)
        if source.sort == "library":
            return {"imports": "" if source.what == "__future__" else f"{source.what}.{node.name}"}
        owner = names.owner(source, node.name)
        return {"refers": [key(owner, node.name)]} if owner else {}

    def only_qualifies(self, node: ast.AST) -> bool:
        """Whether a name is judged together with its member, or is only asked about."""
        up = node.up.up if isinstance(node.up, ast.Tuple) else node.up
        if isinstance(up, ast.Call) and node is not up.func:
            if self.names.named(up.func) in ("builtins.isinstance", "builtins.issubclass"):
                return True
        if isinstance(up, ast.Compare) and self.names.named(node)[9:] in TYPES:
            return True
        selected = self.names.selection(node.up)
        return bool(selected) and selected[0] is node and bool(self.names.named(node))


def main() -> None:
    warnings.simplefilter("ignore")
    sys.setrecursionlimit(2000)
    files: list[dict[str, Any]] = json.load(sys.stdin)
    trees = {file["Path"]: parse(file["Text"]) for file in files}
    empty = {path: ast.parse("") for path in trees}
    names = Names({path: tree or empty[path] for path, tree in trees.items()}, sys.argv[1].split())
    answers = []
    for file in files:
        tree = trees[file["Path"]]
        described = Describer(names, tree if tree and file["Own"] else ast.parse(""), file["Text"])
        answers.append({"broken": not tree, "nodes": described.nodes, "supertypes": described.supertypes})
    sys.stdout.write(json.dumps(answers))


main()
