"""Imports a submission's modules one statement at a time, to see which of them fail.

Arguments: the folders for sys.path, a line for each, and then the modules. A line of the output is ">" with a
file and a line number before each statement, and "<" with what it raised, if anything, after it.
"""

import __future__
import ast
import importlib.machinery
import os
import sys

REPORT, HOME = os.dup(1), os.getcwd() + os.sep
FUTURES = sum(getattr(__future__, name).compiler_flag for name in ("annotations", "barry_as_FLUFL"))
LATE_ANNOTATIONS = __future__.annotations.compiler_flag * (sys.version_info < (3, 10))  # as in calls.py
usual = importlib.machinery.SourceFileLoader.exec_module


def tell(line: str) -> None:
    os.write(REPORT, line.encode("utf-8", "replace") + b"\n")


def exec_module(loader: importlib.machinery.SourceFileLoader, module: "type(sys)") -> None:
    if not loader.path.startswith(HOME):
        return usual(loader, module)
    tree = ast.parse(loader.get_data(loader.path))
    flags = compile(tree, loader.path, "exec", LATE_ANNOTATIONS, True).co_flags & FUTURES
    for node in tree.body:
        tell(f">{node.lineno} {loader.path[len(HOME):].replace(os.sep, '/')}")
        try:
            exec(compile(ast.Module([node], []), loader.path, "exec", flags, True), vars(module))
            tell("<")
        except BaseException as error:
            tell(f"<{type(error).__name__}: {' '.join(str(error)[:300].split())}")


importlib.machinery.SourceFileLoader.exec_module = exec_module
for descriptor in (1, 2):
    os.dup2(os.open(os.devnull, os.O_WRONLY), descriptor)
sys.path[:1] = map(os.path.abspath, sys.argv[1].split("\n"))
modules, sys.argv[1:] = sys.argv[2:], []
for name in modules:
    sys.modules.pop(name, None)
    __import__(name)
os._exit(0)
