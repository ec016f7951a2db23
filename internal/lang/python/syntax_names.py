"""Tells what the names in Python files stand for, without running them. A doubt is answered with None."""

from __future__ import annotations

import ast
import builtins
import importlib
from typing import Any, Iterator, NamedTuple

FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef)
COMPREHENSIONS = (ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp)
TYPES = ("list", "str", "dict", "set", "tuple", "int", "float")
DISPLAYS = {"list": "list", "listcomp": "list", "set": "set", "setcomp": "set", "dict": "dict", "dictcomp": "dict",
            "tuple": "tuple", "joinedstr": "str"}
RESULTS = {**{name: name for name in TYPES}, "sorted": "list", "input": "str", "repr": "str", "str.split": "list",
           **{f"str.{name}": "str" for name in "join strip lower upper replace format".split()},
           **{f"{name}.copy": name for name in ("list", "dict", "set")}}


class Meaning(NamedTuple):
    """A "library" name, an "instance" or a "method" of one; or the student's "module", "class", "object" or "super"."""

    sort: str
    what: Any


# Says nothing of a variable's type: None, or the variable's own earlier value.
NEUTRAL = Meaning("neutral", None)


def word(node: ast.AST) -> str:
    return type(node).__name__.lower()


def constant(node: ast.AST) -> str | None:
    node = node.value if word(node) == "index" else node  # Python 3.8
    return node.value if isinstance(node, ast.Constant) and isinstance(node.value, str) else None


def decorators(node: ast.AST) -> list[str]:
    called = [getattr(d, "func", d) for d in getattr(node, "decorator_list", [])]
    return [getattr(d, "id", getattr(d, "attr", "")) for d in called]


class Scope:
    def __init__(self, node: ast.AST, outer: Scope | None, path: str) -> None:
        self.node, self.outer, self.path = node, outer, path
        self.top: Scope = outer.top if outer else self
        self.key = f"{path}:{getattr(node, 'lineno', 0)}:{getattr(node, 'col_offset', 0)}:{word(node)}"
        self.is_class = isinstance(node, ast.ClassDef)
        # The nodes that bind each name, and in a class those that set each attribute of self.
        self.sites: dict[str, list[ast.AST]] = {}
        self.fields: dict[str, list[ast.AST]] = {}
        self.elsewhere: dict[str, ast.AST] = {}
        self.stars: list[ast.AST] = []


def bound_name(node: ast.AST) -> str | None:
    if isinstance(node, ast.Name):
        return node.id if isinstance(node.ctx, ast.Store) else None
    if isinstance(node, ast.alias):
        return node.asname or node.name.partition(".")[0]
    return node.arg if isinstance(node, ast.arg) else getattr(node, "name", getattr(node, "rest", None))


class Names:
    """Gives each node its `up` and its `scope`, and one that opens a scope its `inner`."""

    def __init__(self, trees: dict[str, ast.Module], harmless: list[str]) -> None:
        self.harmless = harmless
        self.meanings: dict[Any, Meaning | None] = {}
        nodes = [node for path, tree in trees.items() for node in self.enter(tree, path)]
        self.modules = {path[:-3].replace("/__init__", ""): tree.inner for path, tree in trees.items()}
        self.classes = [node.inner for node in nodes if isinstance(node, ast.ClassDef)]
        # The attributes that are set on something other than self.
        self.loose: set[str] = set()
        for node in nodes:
            self.bind(node)
        for node in nodes:
            if isinstance(node, ast.Attribute) and isinstance(node.ctx, ast.Store):
                owner = isinstance(node.value, ast.Name) and self.holder(node.value)
                if owner and self.is_self(owner.sites[node.value.id][0]):
                    owner.outer.fields.setdefault(node.attr, []).append(node)
                else:
                    self.loose.add(node.attr)

    def enter(self, tree: ast.Module, path: str) -> Iterator[ast.AST]:
        tree.up, tree.scope = None, Scope(tree, None, path)
        tree.inner, stack = tree.scope, [tree]
        while stack:
            node = stack.pop()
            yield node
            if isinstance(node, (*FUNCTIONS, *COMPREHENSIONS, ast.Lambda, ast.ClassDef)):
                node.inner = Scope(node, node.scope, path)
            for field, value in reversed(list(ast.iter_fields(node))):
                scope = node.scope
                if field in ("body", "elt", "key", "value", "generators"):
                    scope = getattr(node, "inner", scope)
                elif field == "iter" and isinstance(node, ast.comprehension) and node.up.generators[0] is node:
                    scope = scope.outer
                for child in reversed(value if isinstance(value, list) else [value]):
                    if isinstance(child, ast.AST):
                        child.up, child.scope = node, scope
                        stack.append(child)

    def bind(self, node: ast.AST) -> None:
        name, scope = bound_name(node), node.scope
        if isinstance(node, (ast.Global, ast.Nonlocal)) and scope.outer:
            scope.elsewhere.update((name, node) for name in node.names)
        elif name == "*":
            scope.stars.append(node.up)
        elif isinstance(name, str):
            scope = node.up.up.inner if isinstance(node, ast.arg) else scope
            while isinstance(node.up, ast.NamedExpr) and isinstance(scope.node, COMPREHENSIONS):
                scope = scope.outer
            if name in scope.elsewhere:
                scope = self.search(scope, name) or scope.top
            node.home = scope
            scope.sites.setdefault(name, []).append(node)

    def is_self(self, site: ast.AST) -> bool:
        method = isinstance(site, ast.arg) and site.up.up
        return (isinstance(method, FUNCTIONS) and method.scope.is_class and "staticmethod" not in decorators(method)
                and site in (site.up.posonlyargs + site.up.args)[:1])

    def search(self, start: Scope, name: str) -> Scope | None:
        scope = start
        while scope and (name not in scope.sites or scope.is_class and scope is not start):
            scope = scope.top if isinstance(scope.elsewhere.get(name), ast.Global) else scope.outer
        return scope or self.exporter(start.top, name, set())

    def exporter(self, module: Scope, name: str, seen: set[Scope]) -> Scope | None:
        """The file of the program that has a name, or passes it on with a star."""
        if name in module.sites:
            return module
        seen.add(module)
        for sort, source in map(self.source, reversed(module.stars)):
            found = sort == "module" and source not in seen and self.exporter(source, name, seen)
            if found:
                return found
        return None

    def holder(self, name: ast.Name) -> Scope | None:
        """The scope of a variable. At the top level, `max = max(xs)` still finds the built-in."""
        scope = self.search(name.scope, name.id)
        if scope is name.scope and isinstance(name.ctx, ast.Load) and (scope.is_class or not scope.outer):
            statement = name
            while statement.up is not scope.node:
                statement = statement.up
            end = (name.end_lineno, name.end_col_offset)
            sites = scope.sites[name.id]
            ends = [s.up if isinstance(s, ast.alias) or isinstance(s.up, ast.Assign) else s for s in sites]
            early = all(s.scope is scope and (s.end_lineno, s.end_col_offset) >= end for s in ends)
            if early and not isinstance(statement, (ast.For, ast.While)):
                return scope.outer and self.search(scope.outer, name.id)
        return scope

    def module(self, name: str, asker: Scope, level: int = 0) -> Meaning:
        wanted = "/" + name.replace(".", "/")
        for path, scope in self.modules.items():
            if scope is not asker.top and ("/" + path).endswith(wanted):
                return Meaning("module", scope)
        top = "/" + name.partition(".")[0] + "/"
        own = level or top[1:-1] not in self.harmless and any(top in "/" + path for path in self.modules)
        return Meaning("package" if own else "library", name)

    def source(self, statement: ast.ImportFrom) -> Meaning:
        return self.module(statement.module or "", statement.scope, statement.level)

    def outside(self, module: Scope, name: str, seen: set[Scope]) -> Meaning | None:
        """What a name is that the program does not bind."""
        seen.add(module)
        unknown = []
        for sort, source in map(self.source, reversed(module.stars)):
            if sort == "module" and source not in seen:
                found = self.outside(source, name, seen)
                if found and not found.what.startswith("builtins"):
                    return found
            elif sort == "library" and source not in self.harmless:
                unknown.append(source)
            elif sort == "library":
                library = importlib.import_module(source)
                if name in getattr(library, "__all__", vars(library)) and name[0] != "_":
                    return Meaning("library", f"{source}.{name}")
        if name in ("__builtins__", "exit", "quit") or hasattr(builtins, name):
            return Meaning("library", "builtins" if name == "__builtins__" else "builtins." + name)
        return Meaning("library", f"{unknown[0]}.{name}") if len(set(unknown)) == 1 else None

    def lineage(self, scope: Scope) -> list[Meaning]:
        """A class, and all that it inherits from."""
        found = [Meaning("class", scope)]
        for sort, what in found:
            for base in what.node.bases if sort == "class" else []:
                base = base.value if isinstance(base, ast.Subscript) else base
                meaning = self.of(base) or Meaning("library", getattr(base, "id", getattr(base, "attr", "?")))
                if meaning not in found:
                    found.append(meaning)
        return found

    def owner(self, receiver: Meaning, name: str) -> Scope | None:
        """The module or the class of the program in which an attribute is found."""
        if receiver.sort == "module":
            return self.exporter(receiver.what, name, set())
        line = self.lineage(receiver.what)[receiver.sort == "super":] if isinstance(receiver.what, Scope) else []
        return next((c for sort, c in line if sort == "class" and (name in c.sites or name in c.fields)), None)

    def selection(self, node: ast.AST) -> tuple[ast.AST, str] | None:
        """The receiver and the name of an attribute, however it is asked for."""
        if isinstance(node, ast.Attribute):
            return node.value, node.attr
        if isinstance(node, ast.Call) and len(node.args) > 1 and constant(node.args[1]):
            return (node.args[0], constant(node.args[1])) if self.named(node.func) == "builtins.getattr" else None
        if isinstance(node, ast.Subscript) and constant(node.slice):
            table = node.value
            if isinstance(table, ast.Call) and table.args and self.named(table.func) == "builtins.vars":
                return table.args[0], constant(node.slice)
            if getattr(table, "attr", "") == "__dict__" or self.named(table) == "builtins":
                return getattr(table, "value", table), constant(node.slice)
        return None

    def loaded(self, node: ast.AST) -> str | None:
        """The module that an expression imports."""
        if isinstance(node, ast.Call) and node.args and constant(node.args[0]):
            loaders = ("builtins.__import__", "importlib.__import__", "importlib.import_module")
            return constant(node.args[0]) if self.named(node.func) in loaders else None
        if isinstance(node, ast.Subscript) and constant(node.slice) and self.named(node.value) == "sys.modules":
            return constant(node.slice)
        return None

    def named(self, node: ast.AST) -> str:
        meaning = self.of(node)
        return meaning.what if meaning and meaning.sort == "library" else ""

    def of(self, node: ast.AST) -> Meaning | None:
        if node not in self.meanings:
            self.meanings[node] = NEUTRAL
            try:
                self.meanings[node] = self.work_out(node)
            except RecursionError:
                self.meanings[node] = None
        return self.meanings[node]

    def agreed(self, sites: list[ast.AST]) -> Meaning | None:
        found = {self.given(site) for site in sites} - {NEUTRAL}
        return found.pop() if len(found) == 1 else None

    def given(self, site: ast.AST) -> Meaning | None:
        """What one binding makes of a variable."""
        up = site.up
        if isinstance(site, (ast.alias, ast.ClassDef, ast.arg)):
            return self.of(site)
        if isinstance(up, (ast.Assign, ast.AnnAssign, ast.NamedExpr)) and up.value:
            return self.of(up.value)
        return NEUTRAL if isinstance(up, ast.AugAssign) else None

    def member(self, receiver: Meaning | None, name: str, asker: Scope) -> Meaning | None:
        sort, what = receiver or NEUTRAL
        if sort in ("library", "instance"):
            return Meaning("library" if sort == "library" else "method", f"{what}.{name}")
        if sort == "package":
            return self.module(f"{what}.{name}".lstrip("."), asker, level=1)
        if not isinstance(what, Scope):
            return None
        owner = self.owner(receiver, name)
        if owner:
            sites = owner.sites.get(name, []) + owner.fields.get(name, [])
            return None if owner.is_class and name in self.loose else self.agreed(sites)
        if sort == "module":
            return self.module(f"{what.path[:-3].replace('/__init__', '')}/{name}", asker, level=1)
        bases = [base for kind, base in self.lineage(what) if kind == "library" and base[9:] in TYPES]
        inherits = bases and hasattr(getattr(builtins, bases[0][9:]), name)
        return Meaning("method", f"{bases[0]}.{name}") if inherits else None

    def work_out(self, node: ast.AST) -> Meaning | None:
        if isinstance(node, ast.Name):
            scope = self.holder(node)
            return self.agreed(scope.sites[node.id]) if scope else self.outside(node.scope.top, node.id, set())
        if isinstance(node, ast.alias) and isinstance(node.up, ast.Import):
            return self.module(node.name if node.asname else bound_name(node), node.scope)
        if isinstance(node, ast.alias):
            return self.member(self.source(node.up), node.name, node.scope)
        if isinstance(node, ast.ClassDef):
            return Meaning("class", node.inner)
        if isinstance(node, ast.arg):
            if self.is_self(node):
                return Meaning("class" if "classmethod" in decorators(node.up.up) else "object", node.scope)
            hint = node.annotation.value if isinstance(node.annotation, ast.Subscript) else node.annotation
            name = self.named(hint).rpartition(".")[2].lower() if hint else ""
            plain = node not in (node.up.vararg, node.up.kwarg)
            return Meaning("instance", "builtins." + name) if name in TYPES and plain else None
        selected, loaded = self.selection(node), self.loaded(node)
        if selected:
            return self.member(self.of(selected[0]), selected[1], node.scope)
        if loaded:
            whole = not isinstance(node, ast.Call) or self.named(node.func).endswith("import_module")
            return self.module(loaded if whole else loaded.partition(".")[0], node.scope)
        if isinstance(node, ast.Call):
            return self.result(node)
        if isinstance(node, ast.Constant):
            return NEUTRAL if node.value is None else Meaning("instance", "builtins." + type(node.value).__name__)
        if isinstance(node, ast.Subscript) and isinstance(node.slice, ast.Slice):
            whole = self.of(node.value)
            return whole if whole and whole.sort == "instance" else None
        return Meaning("instance", "builtins." + DISPLAYS[word(node)]) if word(node) in DISPLAYS else None

    def result(self, call: ast.Call) -> Meaning | None:
        sort, what = self.of(call.func) or NEUTRAL
        if sort == "class":
            return Meaning("object", what)
        if sort not in ("library", "method"):
            return None
        if what == "builtins.super":
            scope = call.scope
            while scope and not scope.is_class:
                scope = scope.outer
            return scope and Meaning("super", scope)
        if what.startswith("builtins."):
            return Meaning("instance", "builtins." + RESULTS[what[9:]]) if what[9:] in RESULTS else None
        makes = what.rpartition(".")[2][:1].isupper() or what.partition(".")[0] in ("collections", "array", "numpy")
        return Meaning("instance", what) if makes and sort == "library" else None
