"""Tells, without running a file, which of its top-level statements its definitions need.

The rest is the student's own trials. Where that is in doubt, a statement stays.
"""

from __future__ import annotations

import ast
import builtins
import sys

TYPE_CHECKING = False  # typing is slow to import
if TYPE_CHECKING:
    from typing import Any, Iterator

FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef)
DEFINITIONS = (*FUNCTIONS, ast.ClassDef)
IMPORTS = (ast.Import, ast.ImportFrom)
COMPREHENSIONS = (ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp)
# How the names of a library's functions begin, if they change how it behaves.
SETTERS = tuple("set seed append insert extend use filter simplefilter register basicConfig chdir".split())
# With only these, and none of FAR_REACHING, a program keeps all its state in its own modules.
PURE = """__future__ abc array bisect calendar cmath collections copy dataclasses datetime enum fractions functools
    heapq itertools json math numbers numpy operator re statistics string sys textwrap time typing
    unicodedata""".split()
PURE_OF_SYS = """setrecursionlimit getrecursionlimit maxsize float_info exit stdin stdout stderr version_info
    argv""".split()
TYPES = ("list", "dict", "set", "tuple", "int", "float", "str", "bool", "object")
FAR_REACHING = {*"""open exec eval setattr delattr vars globals __import__ __builtins__ __dict__ __del__
    random setfirstweekday seterr set_printoptions save savez savetxt tofile""".split()}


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


def top_of(node: ast.Import | ast.ImportFrom, alias: ast.alias) -> str:
    return (getattr(node, "module", None) or alias.name).partition(".")[0]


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
    def __init__(self, tree: ast.Module, roots: set[str], wanted: set[str], own: set[str]) -> None:
        """Roots are the names that others may ask for, wanted those that the assignment does, and own the modules."""
        self.body, self.wanted = [node for node in tree.body if not is_guard(node)], wanted
        self.guarded = [inner for node in tree.body if is_guard(node) for inner in node.body]
        everything = self.body + self.guarded
        self.binds = {node: bound([node]) for node in everything}
        self.uses = {node: free(node) for node in everything}
        self.defined = {node.name: node for node in self.guarded + self.body if isinstance(node, DEFINITIONS)}
        lambdas = [node for node in self.body if isinstance(getattr(node, "value", None), ast.Lambda)]
        self.functions = {*self.defined} | bound(lambdas)
        self.names, self.unguarded = bound(everything), bound(self.body)
        imports = [n for node in everything for n in in_scope(node) if isinstance(n, IMPORTS)]
        self.of_own = [n for n in imports if getattr(n, "level", 0) or {top_of(n, alias) for alias in n.names} & own]
        self.imported = bound([n for n in imports if n not in self.of_own])
        self.called = {root(n) for d in self.defined.values() for n in ast.walk(d) if isinstance(n, ast.Call)}
        self.needed, self.kept, experiments = set(roots), set(), self.experiments()
        while True:
            more = [node for node in everything if node not in self.kept | experiments and self.is_needed(node)]
            if not more:
                break
            self.kept.update(more)
            self.needed.update(*(self.uses[node] | self.binds[node] for node in more))
            if self.needed & {"eval", "exec", "globals"}:
                self.needed |= self.unguarded

    def experiments(self) -> set[ast.stmt]:
        """The plain changes that are made between two trials, after the last definition."""
        start = max((i for i, node in enumerate(self.body) if isinstance(node, DEFINITIONS)), default=0)
        trials = [i for i, node in enumerate(self.body) if i > start and self.is_shown(node) and self.tries_out(node)]
        if not trials:
            return set()
        earlier = bound(self.body[: trials[0]])
        return {
            node for node in self.body[trials[0] : trials[-1]]
            if isinstance(node, (ast.Assign, ast.AugAssign, ast.Expr))
            and not self.uses[node] & self.functions - self.wanted
            and (self.binds[node] | self.writes(node)) & earlier
        }

    def helpers(self, node: ast.stmt) -> list[ast.stmt]:
        """The node, and the definitions that it may run, short of the wanted ones."""
        found = [node]
        for user in found:
            names = self.uses[user] - self.wanted
            found += [self.defined[name] for name in sorted(names) if self.defined.get(name, node) not in found]
        return found

    def tries_out(self, node: ast.stmt) -> bool:
        called = {root(n) for n in ast.walk(node) if isinstance(n, ast.Call)}
        return bool(called & self.wanted) or any(self.uses[h] & self.wanted for h in self.helpers(node)[1:])

    def is_shown(self, node: ast.stmt) -> bool:
        return isinstance(node, ast.Assert) or isinstance(node, ast.Expr) and root(node.value) in ("print", "help")

    def writes(self, node: ast.stmt) -> set[str]:
        """The global names that a statement or a definition changes by itself."""
        called_on = {root(call) for call in commands(node) if isinstance(call.func, ast.Attribute)}
        changed = (stored_into(node) | called_on - {*self.defined}) & self.uses[node]
        return changed - self.imported | declared_global(node)

    def sets_up_library(self, node: ast.stmt) -> bool:
        names = [getattr(c.func, "attr", root(c)) for c in commands(node) if root(c) in self.imported]
        return bool(stored_into(node) & self.imported) or any(name.startswith(SETTERS) for name in names)

    def clobbers(self, node: ast.stmt) -> bool:
        """Whether a statement puts data in place of a function: area = area(3) or sum = 0, but not f = cache(f)."""
        hit = self.binds.get(node, set()) & (self.functions | self.called & {*dir(builtins)})
        if not hit or not isinstance(node, (ast.Assign, ast.For)):
            return False
        value = node.value if isinstance(node, ast.Assign) else node.iter
        callees = [n.func for n in ast.walk(value) if isinstance(n, ast.Call)]
        wraps = any(getattr(n, "id", "") in hit and n not in callees for n in ast.walk(value))
        makes_one = isinstance(value, (ast.Name, ast.Attribute, ast.Lambda)) or root(value) in self.imported
        return not wraps and not makes_one and (not hit <= self.wanted or bool(hit & self.functions))

    def is_needed(self, node: ast.stmt) -> bool:
        binds, uses, needed = self.binds[node], self.uses[node], self.needed
        if node in self.guarded:  # which only makes up for what is defined nowhere else
            lacking = needed - self.unguarded - {*dir(builtins)} - self.imported.difference(binds)
            if any(declared_global(h) & lacking and h.name not in needed for h in self.helpers(node)[1:]):
                return True  # such as a main that calls setup()
            return bool((binds | self.writes(node) & self.names) & lacking) and not self.tries_out(node) or (
                isinstance(node, DEFINITIONS) and node.name in needed - self.unguarded
            )
        if isinstance(node, DEFINITIONS):
            # A decorator or a base class of the student's may keep a list of its users.
            users = {root(part) for part in node.decorator_list + getattr(node, "bases", [])} - self.imported
            return bool(binds & needed or users & self.names)
        if isinstance(node, IMPORTS):
            return bool(binds & (needed | {"*"})) or node in self.of_own or getattr(node, "module", "") == "__future__"
        if self.clobbers(node):
            return False
        if binds & needed or self.sets_up_library(node):
            return True
        helpers, value = self.helpers(node), getattr(node, "value", None)
        if isinstance(node, ast.Expr) and isinstance(value, ast.Call) and not value.args and root(value) in self.wanted:
            helpers += [d for d in [self.defined.get(root(value))] if isinstance(d, FUNCTIONS)]  # such as reset()
        if any(self.writes(helper) & needed for helper in helpers):
            return True
        run = {root(n) for n in ast.walk(node) if isinstance(n, ast.Call) and isinstance(n.func, ast.Name)}
        given = uses - self.imported - (run & {*self.defined})
        return bool(given & needed & self.names) and not self.tries_out(node) and not self.is_shown(node)


def is_idle(alias: ast.alias, names: set[str]) -> bool:
    """Whether an import is one of those that editors and habit leave in a program that has no use for them."""
    return alias.name in ("os", "io", "random", "decimal", "csv", "sys") and (alias.asname or alias.name) not in names


def is_self_contained(statements: list[ast.stmt], own: set[str]) -> bool:
    names = {n.id for node in statements for n in ast.walk(node) if isinstance(n, ast.Name)}
    idle = [a for s in statements if isinstance(s, ast.Import) for a in s.names if is_idle(a, names)]
    nodes = [inner for node in statements for inner in ast.walk(node) if inner not in idle]
    foreign: set[str] = set()
    of_sys = {n.attr for n in nodes if isinstance(n, ast.Attribute) and getattr(n.value, "id", "") == "sys"}
    for node in (node for node in nodes if isinstance(node, IMPORTS) and not getattr(node, "level", 0)):
        for alias in (alias for alias in node.names if alias not in idle):
            top = top_of(node, alias)
            if top not in own and top not in PURE:
                return False
            if top == "sys" and (alias.asname or alias.name != "sys"):
                of_sys.add(alias.name)
            foreign.update([] if top in own else [alias.asname or alias.name.partition(".")[0]])
    fields = [getattr(n, field, None) for n in nodes for field in ("id", "attr", "name", "module")]
    words = {word for field in fields if field for word in field.split(".")}
    changed = set().union(*map(stored_into, statements))
    return not (words & FAR_REACHING or of_sys.difference(PURE_OF_SYS) or changed & foreign)


def procedures(tree: ast.Module) -> list[str]:
    """The names of the functions and methods that never return a value."""
    giving: dict[str, bool] = {}
    for node in (node for node in ast.walk(tree) if isinstance(node, FUNCTIONS)):
        inside = [n for statement in node.body for n in in_scope(statement)]
        giving[node.name] = giving.get(node.name, False) or any(isinstance(n, ast.Return) and n.value for n in inside)
    return [name for name, gives in giving.items() if not gives]


def is_stub(node: ast.stmt) -> bool:
    """Whether a definition, or a statement in one, is only there to be replaced."""
    if isinstance(node, DEFINITIONS):
        return all(map(is_stub, node.body)) and not getattr(node, "bases", None)
    if isinstance(node, ast.Raise):
        return node.exc is not None and root(node.exc) == "NotImplementedError"
    return isinstance(node, ast.Pass) or isinstance(node, (ast.Expr, ast.Return)) and (
        node.value is None or isinstance(node.value, ast.Constant)
    )


def describe(data: bytes, roots: set[str], wanted: set[str], own: set[str]) -> dict[str, Any]:
    tree = ast.parse(data)
    part = Slice(tree, roots, wanted, own)
    starts = [0]
    for line in data.splitlines(keepends=True):
        starts.append(starts[-1] + len(line))

    def place(node: ast.stmt | ast.expr) -> dict[str, Any]:
        line = min(n.lineno for n in [node, *getattr(node, "decorator_list", [])])
        start, end = starts[line - 1] + node.col_offset, starts[node.end_lineno - 1] + node.end_col_offset
        return {"line": line, "last": node.end_lineno, "start": start, "end": end}

    statements = []
    for node in tree.body:
        inner = [n for n in node.body if n in part.kept] if is_guard(node) else []
        harmless = is_inert(node) and isinstance(node, (*DEFINITIONS, ast.Expr))  # a docstring must stay one
        binds = bound([n for n in inner or [node] if not isinstance(n, IMPORTS) and not is_guard(n)])
        if node in part.of_own:  # a function of the student's own, under a new name
            binds |= {alias.asname for alias in node.names if alias.asname and isinstance(node, ast.ImportFrom)}
        if node in part.kept and not isinstance(node, DEFINITIONS):
            binds = binds.union(*map(declared_global, part.helpers(node)))
        statements.append({
            **place(node),
            "binds": sorted(binds),
            "kept": node in part.kept or harmless or bool(inner),
            "acts": not (is_guard(node) or isinstance(node, (*DEFINITIONS, *IMPORTS)) or is_inert(node))
            or part.clobbers(node),
            "inert": is_inert(node),
            "stub": isinstance(node, DEFINITIONS) and is_stub(node),
            "whole": isinstance(node, (*DEFINITIONS, *IMPORTS, ast.Assign, ast.AnnAssign)) or is_guard(node),
            "guard": [place(n) for n in [node.test, *node.body] if n not in inner] if inner else [],
        })
    contained = is_self_contained([*part.kept], own)
    return {"statements": statements, "procedures": procedures(tree), "selfContained": contained}
