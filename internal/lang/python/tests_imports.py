"""Lets the tests import the submission by the solution's names, and keeps the modules of the two apart.

The plan is described in tests.go.
"""

from __future__ import annotations

import builtins
import importlib.machinery
import importlib.util
import json
import os
import sys
from types import ModuleType, SimpleNamespace
from typing import Any

HOME, TESTS = os.getcwd(), os.path.abspath("tests")
with open(os.path.join(TESTS, ".plan.json"), encoding="utf-8") as file:
    PLAN = json.load(file)
FOLDERS = [os.path.abspath(folder) for folder in PLAN["Folders"]]
SHOWN = {os.path.abspath(path): shown for path, shown in PLAN["Shown"].items()}
TRIMMED = {os.path.abspath(path): code for path, code in PLAN["Trimmed"].items()}
MODULES, PACKAGES = PLAN["Modules"], PLAN["Packages"] or []
# APART is the package that has those of the student's modules whose names are taken.
APART = "_own"
Loader = importlib.machinery.SourceFileLoader
usual_import, usual_exec = builtins.__import__, Loader.exec_module
taken: set[str] = set()


def own_name(file: object) -> str:
    """What the student calls a file, or "" if it is not theirs."""
    return SHOWN.get(os.path.normpath(os.path.join(HOME, file)), "") if isinstance(file, str) else ""


def is_test(file: object) -> bool:
    return isinstance(file, str) and os.path.abspath(file).startswith(TESTS + os.sep) and ".libraries" not in file


class Missing(BaseException):
    """No test expects this one, so nothing passes for want of a function."""


class Absent(type):
    """Stands for a name that the submission lacks, so that only the tests that use it fail."""

    def refuse(cls, *_: object, **__: object) -> Any:
        raise Missing(PLAN["Lacking"].get(cls.__name__) or f"the submission does not define {cls.__name__}")

    __call__ = __getitem__ = __iter__ = __len__ = __contains__ = __instancecheck__ = refuse

    def __getattr__(cls, name: str) -> Any:
        if name.startswith(("_", "pytest")):
            raise AttributeError(name)
        # To fail while the file of tests is loaded, as for Colour.RED in a list of parameters, would fail them all.
        return cls if sys._getframe(1).f_code.co_name == "<module>" else cls.refuse()

    def __repr__(cls) -> str:
        return f"<{cls.__name__}, which the submission does not define>"


def absent(name: str) -> Absent:
    return Absent(name, (Exception,), {"__test__": False})  # it may be named in an except clause


def no_attribute(name: str) -> None:
    raise AttributeError(PLAN["Lacking"].get(name) or f"the submission does not define {name}")


def exec_trimmed(loader: Loader, module: ModuleType) -> None:
    code = TRIMMED.get(os.path.abspath(loader.path))
    if code is None:
        return usual_exec(loader, module)
    # An old Python inherits our late annotations, and so does not stumble over list[int].
    exec(compile(code.encode(), os.path.abspath(loader.path), "exec", 0, sys.version_info >= (3, 10)), vars(module))


def apart(name: str) -> str:
    return f"{APART}.{name}" if name.partition(".")[0] in taken else name


class StandIn(Loader):
    """Makes a module of the solution's the very module of the student's, so that patches take effect."""

    loaded: set[str] = set()

    def get_code(self, name: str) -> Any:
        """Gives runpy the student's program, which may be in another file than the functions."""
        script = MODULES[name.rpartition(".")[2]]["Script"]
        return Loader(name, os.path.join(HOME, script)).get_code(name) if script else super().get_code(name)

    def exec_module(self, module: ModuleType) -> None:
        plan, name = MODULES[self.name.rpartition(".")[2]], self.name
        own = apart(plan["Name"])
        if own == name or sys.modules.get(name) is not module:
            exec_trimmed(self, module)
        else:
            if name in self.loaded:  # the tests want it anew
                sys.modules.pop(own, None)
            module = sys.modules[name] = importlib.import_module(own)
            self.loaded.add(name)
        vars(module).setdefault("__getattr__", no_attribute)
        if name in PACKAGES:
            vars(module).setdefault("__path__", [])
        for defined, home in plan["Elsewhere"].items():
            other = importlib.import_module(apart(home))
            if hasattr(other, defined):
                setattr(module, defined, getattr(other, defined))


def is_installed(package: str) -> bool:
    folders = getattr(sys.modules.get(package), "__path__", ())
    return any(not (os.path.abspath(folder) + os.sep).startswith(HOME + os.sep) for folder in folders)


def is_there(name: str, path: Any) -> bool:
    return name in sys.builtin_module_names or bool(importlib.machinery.PathFinder.find_spec(name, path))


class Finder:
    @staticmethod
    def find_spec(name: str, path: object = None, target: object = None) -> importlib.machinery.ModuleSpec | None:
        package, _, last = name.rpartition(".")
        if last in MODULES and (not package or package in PACKAGES and not is_installed(package)):
            file = os.path.join(HOME, MODULES[last]["File"])
            return importlib.util.spec_from_file_location(name, file, loader=StandIn(name, file))
        if name == APART or name in PACKAGES and not is_there(name, path):
            spec = importlib.machinery.ModuleSpec(name, None, is_package=True)
            spec.submodule_search_locations = FOLDERS
            return spec
        return None


def is_harmless(name: str, value: object, in_tests: dict[str, object]) -> bool:
    """Whether a name of the student's neither replaces one of the tests nor means something to their framework."""
    special = name.lower().startswith(("__", "pytest", "setup", "teardown", "load_tests"))
    fixture = "_pytestfixturefunction" in getattr(value, "__dict__", ()) or type(value).__module__.startswith("_pytest")
    return not (special or fixture or name in in_tests or name in vars(builtins))


def careful_import(name: str, globals: Any = None, locals: Any = None, fromlist: Any = (), level: int = 0) -> Any:
    importer, top = (globals or {}).get("__file__"), name.partition(".")[0]
    if top not in sys.modules:  # wherever the tests put the student's folders, nothing there hides another module
        sys.path.sort(key=lambda folder: os.path.abspath(folder) in FOLDERS)
    if top in taken and not level and own_name(importer):
        module = usual_import(apart(name), globals, locals, fromlist)
        return module if fromlist else getattr(module, top)
    module = usual_import(name, globals, locals, fromlist, level)
    if not fromlist or name.rpartition(".")[2] not in MODULES or not is_test(importer):
        return module
    if "*" in fromlist:
        wanted = MODULES[name.rpartition(".")[2]]["Wanted"] or []
        given = {n: v for n, v in vars(module).items() if n in wanted or is_harmless(n, v, globals)}
        return SimpleNamespace(**{**{n: absent(n) for n in wanted if n not in globals}, **given})
    if all(hasattr(module, n) or n not in PLAN["Lacking"] for n in fromlist):
        return module
    return SimpleNamespace(**{n: getattr(module, n) if hasattr(module, n) else absent(n) for n in fromlist})


def guard_tests(event: str, arguments: tuple[Any, ...]) -> None:
    """Refuses the program the source of the tests, and any change to their files."""
    if event != "open" or not isinstance(arguments[0], (str, bytes, os.PathLike)):
        return
    path = os.fsdecode(arguments[0])
    if is_test(path) and (path.endswith(".py") or arguments[2] & (os.O_WRONLY | os.O_RDWR)):
        frame = sys._getframe(1)
        while frame and not is_test(frame.f_code.co_filename):
            if own_name(frame.f_code.co_filename):
                raise PermissionError("the program may not open the assignment's tests")
            frame = frame.f_back


def install(test_file: str) -> None:
    sys.path[:1] = [os.path.dirname(test_file), TESTS]
    entries = [os.path.join(folder, entry) for folder in FOLDERS for entry in os.listdir(folder)]
    for name in {os.path.basename(entry).partition(".")[0] for entry in entries} - {"", "tests"}:
        if name in MODULES:
            is_taken = MODULES[name]["Name"].partition(".")[0] != name
        else:
            is_taken = name in sys.modules or importlib.util.find_spec(name)
        own = is_taken and importlib.machinery.PathFinder.find_spec(name, FOLDERS)
        if own and own_name(own.origin):
            taken.add(name)
    for name in MODULES:
        sys.modules.pop(name, None)
    sys.path += FOLDERS
    sys.meta_path.insert(0, Finder)
    builtins.__import__, Loader.exec_module = careful_import, exec_trimmed
    Loader.get_filename = lambda loader, name=None: loader.path  # runpy asks by the solution's name
    sys.addaudithook(guard_tests)
