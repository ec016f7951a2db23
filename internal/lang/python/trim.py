"""Tells, without running a file, which of its top-level statements its definitions need.

The rest is the student's own trials. Where that is in doubt, a statement stays.
"""

from __future__ import annotations

import ast
import sys

TYPE_CHECKING = False  # typing is slow to import
if TYPE_CHECKING:
    from typing import Any, Iterator

FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef)
DEFINITIONS = (*FUNCTIONS, ast.ClassDef)
IMPORTS = (ast.Import, ast.ImportFrom)
COMPREHENSIONS = (ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp)
# How the names of a library's functions begin, if they change how it behaves.
SETTERS = ("set", "seed", "append", "insert", "extend", "use", "filter", "simplefilter", "register", "basicConfig", "chdir")
# With only these, and none of FAR_REACHING, a program keeps all its state in its own modules.
PURE = """__future__ abc array bisect calendar cmath collections copy dataclasses datetime enum fractions functools heapq
    itertools json math numbers numpy operator re statistics string sys textwrap time typing unicodedata""".split()
PURE_OF_SYS = "setrecursionlimit getrecursionlimit maxsize float_info exit stdin stdout stderr version_info".split()
TYPES = ("list", "dict", "set", "tuple", "int", "float", "str", "bool", "object")
FAR_REACHING = {*"""open exec eval setattr delattr vars globals __import__ __builtins__ __dict__ __del__
    random seterr set_printoptions save savez savetxt tofile""".split()}


def root(node: ast.AST) -> str:
    """The name that an expression such as a.b[0].c() starts from, or ""."""
    while isinstance(node, (ast.Attribute, ast.Subscript, ast.Call)):
        node = node.func if isinstance(node, ast.Call) else node.value
    return getattr(node, "id", "")


def in_scope(node: ast.AST) -> Iterator[ast.AST]:
    """The node, and all in it that has no variables of its own."""
    yield node
    if not isinstance(node, (*DEFINITIONS, ast.Lambda, *COMPREHENSIONS)):
        for child in ast.iter_child_nodes(node):
            yield from in_scope(child)


def bound(nodes: list[ast.stmt]) -> set[str]:
    names: set[str] = set()
    for node in (inner for outer in nodes for inner in in_scope(outer)):
        if isinstance(node, ast.Name) and not isinstance(node.ctx, ast.Load):
            names.add(node.id)
        elif isinstance(node, DEFINITIONS):
            names.add(node.name)
        elif isinstance(node, ast.alias):
            names.add(node.asname or node.name.partition(".")[0])
    return names


def declared_global(node: ast.AST) -> set[str]:
    return {name for inner in ast.walk(node) if isinstance(inner, ast.Global) for name in inner.names}


def free(node: ast.AST) -> set[str]:
    """The global names that a node may use."""
    if isinstance(node, ast.Name):
        return {node.id}
    if isinstance(node, (*FUNCTIONS, ast.Lambda)):
        body = node.body if isinstance(node.body, list) else [node.body]
        own = bound(body) | {a.arg for a in ast.iter_child_nodes(node.args) if isinstance(a, ast.arg)}
        around = [child for child in ast.iter_child_nodes(node) if child not in body]
        return set().union(*map(free, around)) | set().union(*map(free, body)) - own | declared_global(node)
    names = set().union(*map(free, ast.iter_child_nodes(node)))
    if isinstance(node, COMPREHENSIONS):
        return names - set().union(*(free(g.target) for g in node.generators)) | free(node.generators[0].iter)
    return names


def stored_into(node: ast.AST) -> set[str]:
    """The names of which a part is assigned."""
    parts = (ast.Attribute, ast.Subscript)
    return {root(n) for n in ast.walk(node) if isinstance(n, parts) and not isinstance(n.ctx, ast.Load)}


def commands(node: ast.AST) -> list[ast.Call]:
    """The calls that are made for their effect alone."""
    return [n.value for n in ast.walk(node) if isinstance(n, ast.Expr) and isinstance(n.value, ast.Call)]


def is_guard(node: ast.stmt) -> bool:
    test = node.test if isinstance(node, ast.If) and not node.orelse else None
    return isinstance(test, ast.Compare) and isinstance(test.ops[0], ast.Eq) and free(test) == {"__name__"}


def is_inert(node: ast.AST) -> bool:
    """Whether a statement can neither fail nor take long."""
    if isinstance(node, ast.FunctionDef):
        parts = [part for child in (node.args, node.returns) if child for part in ast.walk(child)]
        simple = (ast.arguments, ast.arg, ast.Constant, ast.Load, ast.Tuple, ast.List)
        generic = [getattr(p.value, "id", "") for p in parts if isinstance(p, ast.Subscript)]
        plain = all(isinstance(p, (*simple, ast.Subscript)) or getattr(p, "id", "") in TYPES for p in parts)
        return plain and not node.decorator_list and all(g in TYPES[:4] and sys.version_info >= (3, 9) for g in generic)
    if isinstance(node, ast.ClassDef):
        return not (node.decorator_list or node.bases or node.keywords) and all(map(is_inert, node.body))
    if isinstance(node, ast.Import):
        return all(alias.name in PURE and alias.name != "numpy" for alias in node.names)
    if isinstance(node, ast.ImportFrom):
        return node.module == "__future__"
    if isinstance(node, (ast.Assign, ast.Expr)) and all(isinstance(t, ast.Name) for t in getattr(node, "targets", [])):
        return all(isinstance(n, (ast.Constant, ast.List, ast.Tuple, ast.Dict, ast.Load)) for n in ast.walk(node.value))
    return isinstance(node, ast.Pass)


class Slice:
    def __init__(self, tree: ast.Module, roots: set[str], wanted: set[str]) -> None:
        """Roots are the names that others may ask for, and wanted those that the assignment does ask for."""
        self.body, self.wanted = [node for node in tree.body if not is_guard(node)], wanted
        self.binds = {node: bound([node]) for node in self.body}
        self.uses = {node: free(node) for node in self.body}
        self.defined = {node.name: node for node in self.body if isinstance(node, DEFINITIONS)}
        lambdas = [node for node in self.body if isinstance(getattr(node, "value", None), ast.Lambda)]
        self.functions = {*self.defined} | bound(lambdas)
        self.own = set().union(*self.binds.values())
        self.imported = bound([n for node in self.body for n in in_scope(node) if isinstance(n, IMPORTS)])
        self.needed, self.kept = set(roots), set()
        while True:
            more = [node for node in self.body if node not in self.kept and self.is_needed(node)]
            if not more:
                break
            self.kept.update(more)
            self.needed.update(*(self.uses[node] | self.binds[node] for node in more))
            if self.needed & {"eval", "exec", "globals"}:
                self.needed |= self.own

    def helpers(self, node: ast.stmt) -> list[ast.stmt]:
        """The node, and the functions that it may run, short of the wanted ones."""
        found = [node]
        for user in found:
            names = self.uses[user] - self.wanted
            found += [self.defined[name] for name in sorted(names) if self.defined.get(name, node) not in found]
        return found

    def writes(self, node: ast.stmt) -> set[str]:
        """The global names that a statement or a function changes by itself."""
        called_on = {root(call) for call in commands(node) if isinstance(call.func, ast.Attribute)}
        changed = (stored_into(node) | called_on - {*self.defined}) & self.uses[node]
        return changed - self.imported | declared_global(node)

    def sets_up_library(self, node: ast.stmt) -> bool:
        names = [getattr(c.func, "attr", root(c)) for c in commands(node) if root(c) in self.imported]
        return bool(stored_into(node) & self.imported) or any(name.startswith(SETTERS) for name in names)

    def is_needed(self, node: ast.stmt) -> bool:
        binds, uses = self.binds[node], self.uses[node]
        if isinstance(node, DEFINITIONS):
            # A decorator or a base class of the student's may keep a list of its users.
            users = {root(part) for part in node.decorator_list + getattr(node, "bases", [])} - self.imported
            return bool(binds & self.needed or users & self.own)
        if isinstance(node, IMPORTS):
            return bool(binds & (self.needed | {"*"})) or getattr(node, "module", "") == "__future__"
        calls = [n for n in ast.walk(node) if isinstance(n, ast.Call)]
        if isinstance(node, ast.Assign) and binds & self.functions and not isinstance(node.value, ast.Lambda):
            callees = [call.func for call in calls]
            uses_itself = [n in callees for n in ast.walk(node.value) if getattr(n, "id", "") in binds]
            if uses_itself and all(uses_itself) or is_inert(node):
                return False  # area = area(3) or area = 0, unlike fib = cache(fib)
        if binds & self.needed or self.sets_up_library(node):
            return True
        helpers = self.helpers(node)
        if isinstance(node, ast.Expr) and len(calls) == 1 and not calls[0].args and isinstance(calls[0].func, ast.Name):
            helpers.append(self.defined.get(root(calls[0]), node))  # reset(), even if that is wanted
        if any(self.writes(h) & self.needed for h in helpers if not isinstance(h, ast.ClassDef)):
            return True
        tries_out = {root(call) for call in calls} & self.wanted or any(self.uses[h] & self.wanted for h in helpers[1:])
        shows = isinstance(node, ast.Assert) or isinstance(node, ast.Expr) and root(node.value) in ("print", "help")
        given = uses - self.imported - {root(call) for call in calls if isinstance(call.func, ast.Name)}
        return not tries_out and not shows and bool(given & self.needed & self.own)

    def is_self_contained(self, own: set[str]) -> bool:
        nodes = [inner for node in self.kept for inner in ast.walk(node)]
        foreign: set[str] = set()
        for node in (node for node in nodes if isinstance(node, IMPORTS) and not getattr(node, "level", 0)):
            for alias in node.names:
                top = (getattr(node, "module", None) or alias.name).partition(".")[0]
                if top not in own and (top not in PURE or top == "sys" and (alias.asname or alias.name != "sys")):
                    return False
                foreign.update([] if top in own else [alias.asname or alias.name.partition(".")[0]])
        fields = [getattr(n, field, None) for n in nodes for field in ("id", "attr", "name", "module")]
        words = {word for field in fields if field for word in field.split(".")}
        of_sys = {n.attr for n in nodes if isinstance(n, ast.Attribute) and getattr(n.value, "id", "") == "sys"}
        changed = set().union(*map(stored_into, self.kept))
        return not (words & FAR_REACHING or of_sys.difference(PURE_OF_SYS) or changed & foreign)


def procedures(tree: ast.Module) -> list[str]:
    """The names of the functions and methods that never return a value."""
    giving: dict[str, bool] = {}
    for node in (node for node in ast.walk(tree) if isinstance(node, FUNCTIONS)):
        inside = [n for statement in node.body for n in in_scope(statement)]
        giving[node.name] = giving.get(node.name, False) or any(isinstance(n, ast.Return) and n.value for n in inside)
    return [name for name, gives in giving.items() if not gives]


def describe(data: bytes, roots: set[str], wanted: set[str], own: set[str]) -> dict[str, Any]:
    tree = ast.parse(data)
    part = Slice(tree, roots, wanted)
    starts = [0]
    for line in data.splitlines(keepends=True):
        starts.append(starts[-1] + len(line))
    statements = []
    for node in tree.body:
        first = min([node, *getattr(node, "decorator_list", [])], key=lambda n: n.lineno)
        quiet = is_guard(node) or isinstance(node, (*DEFINITIONS, *IMPORTS)) or is_inert(node)
        statements.append({
            "line": first.lineno,
            "last": node.end_lineno,
            "start": starts[first.lineno - 1] + node.col_offset,
            "end": starts[(node.end_lineno or 1) - 1] + (node.end_col_offset or 0),
            "binds": [] if isinstance(node, IMPORTS) else sorted(part.binds.get(node, ())),
            "kept": node in part.kept or isinstance(node, DEFINITIONS) and is_inert(node),
            "acts": not quiet,
            "inert": is_inert(node),
        })
    return {"statements": statements, "procedures": procedures(tree), "selfContained": part.is_self_contained(own)}
