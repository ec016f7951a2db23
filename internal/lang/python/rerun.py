"""Runs a program again and again in this process, which costs a tenth of a fork.

It is for a program that keeps all its state in its own modules, and that reaches its streams only through sys.
Such a run leaves no trace, so a case that takes an unusual turn can simply be run again in a fork.
"""

import gc
import io
import os
import sys

PAGE, MOST_ERRORS = 4096, 64 << 10
STREAMS = ("stdin", "stdout", "stderr")


class Screen(io.RawIOBase):
    """Takes an output stream."""

    def __init__(self, limit: int) -> None:
        self.kept, self.limit = bytearray(), limit

    def writable(self) -> bool:
        return True

    def write(self, data: "memoryview") -> int:
        self.kept += data
        if len(self.kept) > self.limit:
            os._exit(1)  # a fresh run decides
        return len(data)


class Keys(io.RawIOBase):
    """Gives the input as the pipes of server.py do."""

    def __init__(self, data: bytes, paced: bool, mark: bytes, screen: Screen) -> None:
        self.data, self.paced, self.mark, self.screen = data, paced, mark, screen
        self.at, self.at_line_start = 0, True

    def readable(self) -> bool:
        return True

    def readinto(self, into: "memoryview") -> int:
        if self.mark and self.at_line_start:
            flush(sys.stdout)
            self.screen.write(memoryview(self.mark))
        end = self.at + len(into)
        if self.paced:
            end = min(end, self.data.find(b"\n", self.at, self.at + PAGE) + 1 or self.at + PAGE)
        piece = self.data[self.at : end]
        into[: len(piece)] = piece
        self.at, self.at_line_start = self.at + len(piece), piece.endswith(b"\n")
        return len(piece)


def flush(stream: io.TextIOWrapper) -> None:
    if not stream.closed:
        stream.flush()


class Rerun:
    def __init__(self, limit: int, paced: bool, mark: bytes) -> None:
        """Takes the interpreter as it is for the state in which a program starts."""
        self.limit, self.paced, self.mark = limit, paced, mark
        self.known, self.argv, self.depth = set(sys.modules), sys.argv[:], sys.getrecursionlimit()
        self.main = {name: value for name, value in vars(sys.modules["__main__"]).items() if name != "__annotations__"}
        self.annotated = "__annotations__" in vars(sys.modules["__main__"])
        self.streams = [getattr(sys, name) for name in STREAMS]
        self.home = os.getcwd() + os.sep

    def begin(self, data: bytes, arguments: "list[str]") -> "tuple[Screen, Screen]":
        output, errors = Screen(self.limit), Screen(256 << 20)
        for fd, (name, real) in enumerate(zip(STREAMS, self.streams)):
            raw = (output, errors)[fd - 1] if fd else Keys(data, self.paced, self.mark, output)
            raw.name, raw.fileno = real.name, real.fileno
            buffer = (io.BufferedWriter if fd else io.BufferedReader)(raw, PAGE)
            stream = io.TextIOWrapper(buffer, real.encoding, real.errors, "\n", real.line_buffering)
            stream.mode = real.mode
            setattr(sys, name, stream)
        sys.argv += arguments
        return output, errors

    def end(self) -> None:
        """Forgets the program's modules, and has what they held finalised. The libraries may stay."""
        known = len(self.known)
        for name in sys.modules.keys() - self.known:
            if self.is_own(vars(sys.modules[name])):
                del sys.modules[name]
            else:
                self.known.add(name)
        del sys.modules["__main__"]
        sys.argv[:] = self.argv
        sys.setrecursionlimit(self.depth)
        gc.collect()
        if len(self.known) > known:
            gc.freeze()  # or each collection would go through the new libraries
        main = sys.modules["__main__"] = type(sys)("__main__")
        vars(main).update(self.main, **{"__annotations__": {}} if self.annotated else {})

    def is_own(self, module: "dict[str, str]") -> bool:
        """A folder without __init__.py is a package that has no file."""
        return module["__file__"].startswith(self.home) if module.get("__file__") else "__path__" in module

    def run(self, code: object, data: bytes, arguments: "list[str]") -> "tuple[int, bytearray, bytearray] | None":
        """Returns the exit status and both outputs, or None if a fork must tell."""
        (output, errors), status = self.begin(data, arguments), 0
        try:
            exec(code, vars(sys.modules["__main__"]))
        except SystemExit as request:
            status = 0 if request.code is None else request.code
        except (RecursionError, MemoryError, KeyboardInterrupt):
            status = None
        except BaseException as error:
            error.__traceback__, status = error.__traceback__.tb_next, 1
            sys.excepthook(type(error), error, error.__traceback__)
        try:
            flush(sys.stdout), flush(sys.stderr)
            said = len(output.kept) + len(errors.kept)
            self.end()
            flush(sys.stdout), flush(sys.stderr)
            # What a program says as it is torn down depends on the order, which only the interpreter knows.
            usual = said == len(output.kept) + len(errors.kept) and len(errors.kept) <= MOST_ERRORS
        except ValueError:  # a stream has been taken apart
            usual = self.end()
        sys.stdin, sys.stdout, sys.stderr = self.streams
        return (status, output.kept, errors.kept) if usual and type(status) is int and 0 <= status < 256 else None
