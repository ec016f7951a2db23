"""Runs one program on many inputs, and tells which branches each took and what it compared.

Arguments: the program, its module's name or "", a folder for sys.path or "", "fork" if each case needs one, the
modules to import in advance, how many other files it has, those files, and then the program's arguments. The protocol
is that of trace.Server. The import hook hands out the program's code with counters in it, which is many times quicker
than a function that is called for each line.
"""

from __future__ import annotations

import ast
import atexit
import builtins
import collections
import gc
import importlib.machinery
import itertools
import mmap
import os
import runpy
import struct
import sys
import traceback
import types

PROGRAM, MODULE, ROOT, FORK, PRELOAD, COUNT, *REST = sys.argv[1:]
FILES, ARGUMENTS = REST[: int(COUNT)], REST[int(COUNT) :]
STREAMS = ("stdin", "stdout", "stderr")
STEPS_PER_HIT, MOST_NOTES, MOST_PER_SITE, MOST_MEMBERS, SIDE, ERRORS_KEPT = 25, 8192, 512, 64, 40, 64 << 10
# Our own frames, and a few more, so that what recurses too deeply here does so in a fresh run too.
SPARE_FRAMES = 12
SEARCHES = {"startswith", "endswith", "get", "pop", "index", "find", "count"}


class Counting(ast.NodeTransformer):
    """Makes each branch call __hit__, which returns something true, with its number."""

    def __init__(self, numbers: itertools.count) -> None:
        self.numbers = numbers

    def hit(self, place: ast.AST) -> ast.expr:
        number = ast.Constant(struct.pack("H", next(self.numbers) & 0xFFFF))
        return ast.copy_location(ast.Call(ast.Name("__hit__", ast.Load()), [number], []), place)

    def after_hit(self, value: ast.expr) -> ast.expr:
        return ast.copy_location(ast.BoolOp(ast.And(), [self.hit(value), value]), value)

    def visit(self, node: ast.AST) -> ast.AST:
        self.generic_visit(node)
        if isinstance(node, ast.BoolOp):
            node.values[1:] = map(self.after_hit, node.values[1:])
        elif isinstance(node, (ast.IfExp, ast.Lambda)):
            node.body = self.after_hit(node.body)
        elif isinstance(node, ast.comprehension):
            node.ifs.insert(0, self.hit(node.iter))
        elif isinstance(getattr(node, "body", None), list) and not isinstance(node, (ast.Module, ast.ClassDef)):
            documented = isinstance(node.body[0], ast.Expr) and isinstance(node.body[0].value, ast.Constant)
            node.body.insert(documented, ast.Expr(self.hit(node.body[0])))
            # Only a try without a handler may not have an else.
            if hasattr(node, "orelse") and getattr(node, "handlers", True):
                node.orelse.insert(0, ast.Expr(self.hit(node)))
        return node


class Noting(ast.NodeTransformer):
    """Passes the sides of each comparison and lookup through __side__, which pairs each with the one before."""

    def __init__(self, numbers: itertools.count) -> None:
        self.numbers = numbers

    def sides(self, *values: ast.expr) -> list[ast.expr]:
        def side(later: bool, value: ast.expr) -> ast.expr:
            arguments = [ast.Constant(next(self.numbers)), ast.Constant(later), value]
            return ast.copy_location(ast.Call(ast.Name("__side__", ast.Load()), arguments, []), value)

        return [side(i > 0, value) for i, value in enumerate(values)]

    def visit(self, node: ast.AST) -> ast.AST:
        annotations = {name: getattr(node, name) for name in ("annotation", "returns") if hasattr(node, name)}
        for name in annotations:  # whose text may be read
            setattr(node, name, None)
        self.generic_visit(node)
        vars(node).update(annotations)
        if isinstance(node, ast.Compare):
            node.left, *node.comparators = self.sides(node.left, *node.comparators)
        elif isinstance(node, ast.Subscript) and isinstance(node.slice, (ast.Name, ast.Subscript, ast.Call)):
            node.value, node.slice = self.sides(node.value, node.slice)
        elif isinstance(node, ast.BinOp) and isinstance(node.op, (ast.Div, ast.FloorDiv, ast.Mod)):
            if not isinstance(node.right, ast.Constant):  # a divisor is as good as compared with 0
                node.right = ast.copy_location(ast.BoolOp(ast.Or(), self.sides(ast.Constant(0), node.right)), node)
        elif isinstance(node, ast.Call) and getattr(node.func, "attr", "") in SEARCHES and node.args:
            if not isinstance(node.args[0], ast.Starred):
                node.func.value, node.args[0] = self.sides(node.func.value, node.args[0])
        return node


class Notes:
    """The comparisons of one run."""

    def __init__(self) -> None:
        self.sides: dict[int, object] = {}
        self.notes: list[bytes] = []
        self.places: dict[int, list[int]] = collections.defaultdict(list)

    def side(self, site: int, later: bool, value: object) -> object:
        self.sides[site] = value
        if later:
            self.compare(site, self.sides.get(site - 1), value)
        return value

    def compare(self, site: int, a: object, b: object) -> None:
        if type(a) in (list, tuple, str, bytes) and type(b) is int:  # an index
            a = len(a)
        elif type(a) in (dict, set, frozenset, tuple):
            a, b = b, a
        if type(b) is range:
            b = (b.start, b.stop)
        if type(b) in (dict, set, frozenset, tuple, list):
            for i, member in enumerate(itertools.islice(b, MOST_MEMBERS)):
                self.note(site + (i << 24), a, member)
        else:
            self.note(site, a, b)

    def note(self, site: int, a: object, b: object) -> None:
        """A site that has had its share keeps its latest comparison in its last note."""
        if type(a) in (int, float) and type(b) in (int, float) and abs(a) < 1 << 63 > abs(b):
            note = struct.pack(">IBBBqq", site, 8, 8, 8, int(a), int(b))
        elif type(a) is type(b) and type(a) in (str, bytes):
            a, b = ((s[:SIDE].encode(errors="replace") if type(s) is str else s)[:SIDE] for s in (a, b))
            note = struct.pack(">IBBB", site, 0, len(a), len(b)) + a + b
        else:
            return
        places = self.places[site]
        if len(places) < MOST_PER_SITE and len(self.notes) < MOST_NOTES:
            places.append(len(self.notes))
            self.notes.append(note)
        elif places:
            self.notes[places[-1]] = note


def compile_all(noting: bool) -> dict[str, types.CodeType]:
    codes, branches, sites = {}, itertools.count(), itertools.count()
    for path in map(os.path.abspath, [PROGRAM, *FILES]):
        with open(path, "rb") as file:
            tree = Counting(branches).visit(ast.parse(file.read(), path))
        tree = Noting(sites).visit(tree) if noting else tree
        codes[path] = compile(ast.fix_missing_locations(tree), path, "exec", dont_inherit=True)
    return codes


class Tracer:
    def __init__(self) -> None:
        self.depth = sys.getrecursionlimit()
        sys.setrecursionlimit(20 * self.depth)
        self.plain, self.noting = compile_all(False), compile_all(True)
        self.codes, self.imported = self.plain, set()
        self.hits = mmap.mmap(-1, 1)
        self.home = os.getcwd()
        self.requests, self.replies = open(os.dup(3), "rb"), open(os.dup(4), "wb")
        self.outputs = [self.nameless_file(), os.open(os.devnull, os.O_WRONLY)]
        self.streams = [(name, getattr(sys, name).encoding, getattr(sys, name).errors) for name in STREAMS]
        self.stdin = "umpire-input" if os.environ.pop("UMPIRE_TRACE") == "stdin" else os.devnull
        self.path = [os.getcwd() if MODULE else os.path.dirname(os.path.realpath(PROGRAM)), *sys.path[1:]]
        self.path[1:1] = [os.path.abspath(ROOT)] if ROOT else []
        get_code = importlib.machinery.SourceFileLoader.get_code

        def get_our_code(loader: importlib.machinery.SourceFileLoader, name: str) -> types.CodeType:
            if loader.path not in self.codes:
                return get_code(loader, name)
            self.imported.add(name)
            return self.codes[loader.path]

        importlib.machinery.SourceFileLoader.get_code = get_our_code
        set_limit, get_limit = sys.setrecursionlimit, sys.getrecursionlimit
        sys.setrecursionlimit = lambda limit: set_limit(limit + SPARE_FRAMES)
        sys.getrecursionlimit = lambda: get_limit() - SPARE_FRAMES
        self.pid = os.getpid()
        os._exit = self.leave
        for name in PRELOAD.split():
            __import__(name)
        self.entries = len({*os.listdir(), "umpire-input"})

    def leave(self, status: int) -> None:
        if os.getpid() != self.pid:  # in a process that the program has forked
            EXIT(status)
        raise SystemExit(status)

    @staticmethod
    def nameless_file() -> int:
        fd = os.open("umpire-output", os.O_RDWR | os.O_CREAT | os.O_TRUNC)
        os.unlink("umpire-output")
        return fd

    def prepare(self, data: bytes) -> None:
        """Undoes what a program usually changes."""
        os.chdir(self.home)
        written = os.open("umpire-input", os.O_WRONLY | os.O_CREAT)
        os.ftruncate(written, os.write(written, data))
        os.close(written)
        for fd, (name, encoding, errors) in enumerate(self.streams):
            setattr(sys, name, None)
            if fd:
                os.lseek(os.dup2(self.outputs[fd - 1], fd), 0, os.SEEK_SET)
            elif opened := os.open(self.stdin, os.O_RDONLY):
                os.dup2(opened, 0)
                os.close(opened)
            stream = open(fd, "w" if fd else "r", 8192, encoding, errors, "\n", closefd=False)
            setattr(sys, name, stream)
            setattr(sys, f"__{name}__", stream)
        while self.imported:
            sys.modules.pop(self.imported.pop(), None)
        sys.argv, sys.path = [PROGRAM, *ARGUMENTS], list(self.path)
        sys.setrecursionlimit(self.depth)

    def run(self) -> tuple[int, str]:
        """Returns the exit status, and as much of a traceback as tells one crash from another."""
        main = sys.modules["__main__"] = types.ModuleType("__main__")
        main.__file__ = os.path.join(self.home, PROGRAM)
        try:
            if MODULE:
                runpy.run_module(MODULE, run_name="__main__", alter_sys=True)
            else:
                exec(self.codes[os.path.normpath(main.__file__)], vars(main))
        except SystemExit as request:
            return (request.code or 0) & 0xFF if isinstance(request.code, (int, type(None))) else 1, ""
        except BaseException as error:
            frames = [(frame.f_code.co_filename, line) for frame, line in traceback.walk_tb(error.__traceback__)]
            path, line = [frame for frame in frames if frame[0] in self.codes or frame is frames[0]][-1]
            what = "".join(traceback.format_exception_only(type(error), error))[:ERRORS_KEPT]
            return 1, f'Traceback (most recent call last):\n  File "{path}", line {line}\n{what}'
        finally:
            self.finish(main)
        return 0, ""

    @staticmethod
    def finish(main: types.ModuleType) -> None:
        """A file that the program has opened on a standard stream must not close that in a later run."""
        threading = sys.modules.get("threading")
        for thread in threading.enumerate() if threading else ():
            if thread is not threading.current_thread() and not thread.daemon:
                thread.join()
        atexit._run_exitfuncs()
        vars(main).clear()
        for stream in (sys.stdout, sys.stderr, sys.__stdout__, sys.__stderr__):
            try:
                stream.flush()
            except Exception:
                pass  # a closed one, or the program's own

    def answer(self, steps: int, comparing: int, data: bytes) -> bytes:
        room = steps // STEPS_PER_HIT * 2
        if len(self.hits) != room:
            self.hits = mmap.mmap(-1, room)
        self.hits.seek(0)
        notes = Notes()
        # Once the map is full, each write to it raises an error, also in the handler of that error.
        builtins.__hit__, builtins.__side__ = self.hits.write, notes.side
        self.codes = self.noting if comparing else self.plain
        self.prepare(data)
        status, crash = self.run()
        used = self.hits.tell()
        counts = sorted(collections.Counter(memoryview(self.hits[:used]).cast("H")).items())
        printed, littered = os.lseek(self.outputs[0], 0, os.SEEK_CUR), len(os.listdir(self.home)) != self.entries
        texts = (
            crash.encode(errors="replace"),  # and not the traceback of an error that the program has caught
            b"".join([struct.pack(">HH", edge, min(times, 0xFFFF)) for edge, times in counts]),
            b"".join(notes.notes),
        )
        head = struct.pack(">6I", status, 0, used == room, littered, used // 2 * STEPS_PER_HIT, min(printed, 1 << 30))
        return head + b"".join([struct.pack(">I", len(text)) + text for text in texts])

    def send(self, reply: bytes) -> None:
        self.replies.write(reply)
        self.replies.flush()

    def serve(self) -> None:
        self.send(bytes(4))
        gc.freeze()
        while True:
            steps, comparing, size = struct.unpack(">3I", self.requests.read(12))
            data = self.requests.read(size)
            if not FORK:
                self.send(self.answer(steps, comparing, data))
            elif not (child := os.fork()):
                self.pid = os.getpid()
                reply = self.answer(steps, comparing, data)
                if os.getpid() == self.pid:
                    self.send(reply)
                EXIT(0)
            elif os.waitpid(child, 0)[1]:
                EXIT(1)


OURS, EXIT = sys.modules["__main__"], os._exit  # which the program's take the place of
Tracer().serve()
