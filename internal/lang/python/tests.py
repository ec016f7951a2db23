"""Runs the tests of one file, and reports them as package suite describes.

Arguments: the file, "pytest" or "unittest", and the paths of the requests and the replies, if there are any.
"""

from __future__ import annotations

import glob
import importlib
import os
import random
import re
import sys
import traceback
import unittest
from types import ModuleType
from typing import Any, Callable, Iterator

import umpire_imports as imports

FILE, FRAMEWORK, SERVED = sys.argv[1:4]
PATH = os.path.join(imports.TESTS, *FILE.split("/"))
# A student has no use for advice on pytest's options, or for where a method came from.
NOISE = re.compile(
    r"^\s*(Use -v+ to get|\+ +(where|and) +<(function|bound method|built-in)) .*$|, use '-vv' to show", re.M
)
SKIPS = ("SkipTest", "Skipped", "XFailed")
# OUR_FRAMES is more than the frameworks have on the stack.
OUR_FRAMES = 100


def connect() -> tuple[list[str], Callable[..., None]]:
    """Returns the request, and the function that reports. The program's streams lead nowhere."""
    requests, replies = (3, 4) if SERVED else (0, 1)
    with open(os.dup(requests), encoding="utf-8") as stream:
        mark, *request = (line[:-1] for line in iter(stream.readline, "\n"))
    channel, process = open(os.dup(replies), "wb"), os.getpid()
    os.closerange(3, 5 if SERVED else 3)
    for descriptor in (0, 1):
        os.dup2(os.open(os.devnull, os.O_RDWR), descriptor)

    def tell(event: str, name: str = "", message: str = "") -> None:
        message = message if len(message) < 8000 else message[:7000] + "\n" + message.rpartition("\n")[2][-200:]
        message = NOISE.sub("", message).replace(sys.executable, "python3")
        if os.getpid() == process:
            line = f"\n{mark}\t{event}\t{plain(name)}\t" + message.replace("\n", "\r") + "\n"
            channel.write(line.encode("utf-8", "replace"))
            channel.flush()

    return request, tell


def plain(name: str) -> str:
    return " ".join(name.replace(imports.HOME + os.sep, "").split())


def holds(outer: str, inner: str) -> bool:
    return inner == outer or inner.startswith((outer + "::", outer + "["))


def is_picked(name: str) -> bool:
    name = plain(name)
    return "-" + name not in REQUEST and any(line[0] == "+" and holds(line[1:], name) for line in REQUEST)


def place_of(error: BaseException) -> str:
    """The last line of the student's that an exception came through, or ""."""
    places = [(imports.own_name(f.f_code.co_filename), line) for f, line in traceback.walk_tb(error.__traceback__)]
    if isinstance(error, SyntaxError):
        places.append((imports.own_name(error.filename), error.lineno))
    return next((f"\nat {file}:{line}" for file, line in reversed(places) if file), "")


def describe(error: BaseException) -> str:
    kind = type(error).__name__
    try:
        said = str(error)
    except BaseException:
        said = ""
    if isinstance(error, imports.Missing):
        return said
    if isinstance(error, SystemExit):
        return f"the program exited, as sys.exit({error.code!r}) does, before the test had finished{place_of(error)}"
    if kind in SKIPS:
        return "the program tried to skip the test" + place_of(error)
    if kind == "FixtureLookupError":
        return f"pytest finds no fixture {getattr(error, 'argname', '')}"
    return (said if said.startswith("assert ") else f"{kind}: {said}" if said else kind) + place_of(error)


class Watch:
    """Notices when the program replaces a function of the framework."""

    def __init__(self, *modules: ModuleType) -> None:
        classes = {v for m in modules for v in vars(m).values() if isinstance(v, type) and v.__module__ == m.__name__}
        self.known = [(o, n, v) for o in (*modules, *classes) for n, v in vars(o).items() if hasattr(v, "__get__")]

    def complaint(self) -> str:
        """Also puts the functions back, so that the next test has them."""
        said = ""
        for owner, name, value in self.known:
            now = vars(owner).get(name)
            if now is not value and not imports.is_test(getattr(getattr(now, "__code__", None), "co_filename", None)):
                setattr(owner, name, value)
                said = f"the program replaced {owner.__name__}.{name}, which belongs to the framework of the tests"
        return said


class Test:
    """What is known of the test that is running."""

    def __init__(self, name: str) -> None:
        self.name, self.status, self.message = name, "", ""
        random.seed(name)
        tell("start", name)

    def note(self, status: str, message: str = "") -> None:
        if self.status != "failed" and (status != "passed" or not self.status):
            self.status, self.message = status, message

    def fail(self, error: BaseException, prefix: str = "") -> None:
        self.note("failed", prefix + describe(error))

    def skip(self, error: BaseException | None, why: str) -> None:
        for raised in (error, error and error.__context__):  # pytest turns unittest's into its own
            if raised and place_of(raised) and type(raised).__name__ in SKIPS:
                self.fail(raised)
        self.note("skipped", why)

    def finish(self) -> None:
        complaint = watch.complaint()
        if complaint or not self.status:
            self.status, self.message = "failed", complaint or "the test did not come to its end"
        tell(self.status, self.name, self.message)


class Plugin:
    def __init__(self) -> None:
        self.test: Test | None = None

    def pytest_collection_modifyitems(self, items: list[Any]) -> None:
        own = [item for item in items if not imports.own_name(str(item.reportinfo()[0]))]
        items[:] = [item for item in own if is_picked(item.nodeid)]

    def pytest_exception_interact(self, node: Any, call: Any) -> None:
        if call.when == "collect":
            error = call.excinfo.value
            cause = error.__cause__ if type(error).__name__ == "CollectError" else None
            tell("failed", FILE, describe(cause or error))

    def pytest_collectreport(self, report: Any) -> None:
        if report.skipped:
            tell("failed", FILE, "the whole file was skipped")

    def pytest_runtest_logstart(self, nodeid: str) -> None:
        self.test = Test(nodeid)

    def pytest_runtest_makereport(self, call: Any) -> Iterator[None]:
        error = call.excinfo and call.excinfo.value
        report = (yield).get_result()
        error = error or call.excinfo and call.excinfo.value
        if report.skipped or error and hasattr(report, "wasxfail"):
            self.test.skip(error, str(getattr(error, "msg", "")))
        elif error:
            self.test.fail(error)
        elif report.failed or call.when == "call":
            self.test.note(report.outcome, str(report.longrepr or ""))

    def pytest_runtest_logfinish(self) -> None:
        self.test.finish()
        self.test = None

    def pytest_keyboard_interrupt(self, excinfo: Any) -> None:
        if self.test or type(excinfo.value).__name__ != "Interrupted":
            tell("failed", self.test.name if self.test else FILE, describe(excinfo.value))


def prepare_pytest() -> tuple[Callable[[], None], list[ModuleType]]:
    libraries = os.path.join(imports.TESTS, ".libraries")
    sys.path[1:1] = [libraries, *sorted(glob.glob(os.path.join(glob.escape(libraries), "*.whl")))]
    os.environ["PYTEST_DISABLE_PLUGIN_AUTOLOAD"] = "1"
    import _pytest.config
    import pytest

    pytest.hookimpl(hookwrapper=True, tryfirst=True)(Plugin.pytest_runtest_makereport)
    unused = ("cacheprovider", "faulthandler", "stepwise", "junitxml", "pastebin", "doctest")
    options = ["-c", os.path.join(imports.TESTS, "pytest.ini"), "--rootdir", imports.TESTS]
    options += ["--confcutdir", imports.TESTS]
    options += ["--tb=native", "--maxfail=0", "--color=no", "--no-summary", *(f"-pno:{name}" for name in unused)]

    def run() -> None:
        config = _pytest.config._prepareconfig([*options, PATH], [Plugin()])
        config.hook.pytest_cmdline_main(config=config)

    names = ("runner", "python", "python_api", "reports", "outcomes", "raises")
    return run, [pytest, *(sys.modules[f"_pytest.{n}"] for n in names if f"_pytest.{n}" in sys.modules)]


class Result(unittest.TestResult):
    test: Test | None = None

    def startTest(self, case: unittest.TestCase) -> None:
        self.test = Test(name_of(case))

    def stopTest(self, case: unittest.TestCase) -> None:
        self.test.finish()
        self.test = None

    def addSuccess(self, case: unittest.TestCase) -> None:
        self.test.note("passed")

    def addError(self, case: unittest.TestCase, error: Any) -> None:
        if self.test:
            self.test.fail(error[1])
        else:  # in setUpClass or the like
            owner = re.search(r"Class \(.*\.(\w+)\)", str(case))
            tell("failed", f"{FILE}::{owner[1]}" if owner else FILE, describe(error[1]))

    addFailure = addError

    def addSubTest(self, case: unittest.TestCase, part: Any, error: Any) -> None:
        if error:
            self.test.fail(error[1], part._subDescription() + " ")

    def addSkip(self, case: unittest.TestCase, why: str) -> None:
        error = sys.exc_info()[1]
        if self.test:
            self.test.skip(error, why)
        elif error and place_of(error):
            self.addError(case, sys.exc_info())

    def addExpectedFailure(self, case: unittest.TestCase, error: Any) -> None:
        self.test.note("skipped", "it is expected to fail")

    def addUnexpectedSuccess(self, case: unittest.TestCase) -> None:
        self.test.note("failed", "it passes, and is expected to fail")


def name_of(case: unittest.TestCase) -> str:
    own = type(case).id is unittest.TestCase.id
    return f"{FILE}::{type(case).__name__}::{case._testMethodName if own else case.id()}"


def cases_of(tests: Any) -> list[unittest.TestCase]:
    return [case for part in tests for case in cases_of(part)] if isinstance(tests, unittest.TestSuite) else [tests]


def run_unittest() -> None:
    folder, names = os.path.dirname(PATH), [os.path.basename(PATH)[:-3]]
    while folder != imports.HOME and os.path.exists(os.path.join(folder, "__init__.py")):
        folder, package = os.path.split(folder)
        names.insert(0, package)
    sys.path.append(folder)
    cases = cases_of(unittest.TestLoader().loadTestsFromModule(importlib.import_module(".".join(names))))
    own = (c for c in cases if not imports.own_name(getattr(sys.modules.get(type(c).__module__), "__file__", None)))
    unittest.TestSuite(case for case in own if is_picked(name_of(case))).run(Result())


REQUEST, tell = connect()
run, watched = prepare_pytest() if FRAMEWORK == "pytest" else (run_unittest, [])
watch = Watch(unittest.case, unittest.suite, sys.modules[__name__], *watched)
imports.install(PATH)
sys.argv[:] = [FILE]
sys.setrecursionlimit(sys.getrecursionlimit() + OUR_FRAMES)
random.seed(0)
tell("ready")
os.dup2(1, 2)
try:
    run()
except BaseException as error:
    tell("failed", FILE, describe(getattr(error, "cause", None) or getattr(error, "excinfo", (0, error))[1]))
tell("end")
os._exit(0)
