"""Runs one program on many inputs, each in a fork that cannot tell itself from a fresh run, or by rerun.py.

Arguments: the program, the output limit, how the input is paced, a folder for sys.path or "",
the modules to import in advance, "rerun" if a case needs no fork, and then the program's other files. The pacing is "", "paced",
or a mark to print whenever the program asks for a line.
A request on descriptor 3 is a length and the input, and a length and the arguments, each after a zero
byte. A reply on 4 is a state, the exit status, two lengths, the output and the error output. All numbers
have four bytes.
"""

import sys

PRISTINE = set(sys.modules)

import _frozen_importlib_external as loaders
import _socket
import atexit
import ctypes
import fcntl
import gc
import io
import os
import select

REQUESTS, REPLIES = 3, 4
DONE, LITTERED = range(2)
PR_SET_CHILD_SUBREAPER, F_SETPIPE_SZ = 36, 1031
PAGE, CHUNK = 4096, 1 << 16
ERRORS_KEPT, ERRORS_LIMIT = 32 << 10, 256 << 20

PROGRAM, LIMIT, PACED, ROOT = sys.argv[1], int(sys.argv[2]), bool(sys.argv[3]), sys.argv[4]
MARK = b"" if sys.argv[3] == "paced" else os.fsencode(sys.argv[3])
PRELOAD, FILES = sys.argv[5].split(), sys.argv[7:]
Rerun = sys.argv[6] and __import__("umpire_rerun").Rerun
Code = type((lambda: None).__code__)
prctl = ctypes.CDLL(None).prctl
prctl.argtypes = [ctypes.c_int] + [ctypes.c_ulong] * 4


def compile_file(path: str) -> Code:
    with open(path, "rb") as file:
        return compile(file.read(), path, "exec", dont_inherit=True)


def precompile() -> None:
    """Spares each case the compiling of the program's other files."""
    codes = {os.path.abspath(path): compile_file(os.path.abspath(path)) for path in FILES}
    get_code = loaders.SourceFileLoader.get_code
    loaders.SourceFileLoader.get_code = lambda self, name: codes.get(self.path) or get_code(self, name)


class Keyboard(io.FileIO):
    """An input that marks in the output where each line is asked for."""

    at_line_start = True

    def readinto(self, into: "memoryview") -> int:
        if self.at_line_start:
            for stream in (sys.stdout, sys.__stdout__):
                if stream is not None and not getattr(stream, "closed", True):
                    stream.flush()
            os.write(1, MARK)
        count = super().readinto(into)
        self.at_line_start = into[count - 1 : count] == b"\n"
        return count

    read, readall = io.RawIOBase.read, io.RawIOBase.readall


def open_streams() -> None:
    """Makes the standard streams anew on pipes, as they remember what they were opened on."""
    reader, writer = os.pipe()
    for fd, name in enumerate(("stdin", "stdout", "stderr")):
        old = getattr(sys, name)
        os.dup2(writer if fd else reader, fd)
        buffer = open(fd, "wb" if fd else "rb", closefd=False)
        if MARK and not fd:
            buffer = io.BufferedReader(Keyboard(fd, closefd=False))
        buffer.raw.name = f"<{name}>"
        stream = io.TextIOWrapper(buffer, old.encoding, old.errors, "\n", old.line_buffering)
        stream.mode = old.mode
        setattr(sys, name, stream)
        setattr(sys, f"__{name}__", stream)
    os.close(reader)
    os.close(writer)


def hide_our_frames() -> None:
    """Gives the program its full depth of recursion. It must be called from as deep as run is."""
    probe = {"depth": 0}
    try:
        exec("def f():\n global depth\n depth += 1\n f()\nf()", probe)
    except RecursionError:
        pass
    get_limit, set_limit = sys.getrecursionlimit, sys.setrecursionlimit
    ours = get_limit() - 1 - probe["depth"]

    def setrecursionlimit(limit: int) -> None:
        set_limit(limit + ours if isinstance(limit, int) and 0 < limit < 1 << 30 else limit)

    set_limit(get_limit() + ours)
    sys.setrecursionlimit = setrecursionlimit
    sys.getrecursionlimit = lambda: get_limit() - ours


def prepare() -> Code:
    if prctl(PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0):
        sys.exit("prctl is refused")
    path = os.path.join(os.getcwd(), PROGRAM) if sys.version_info >= (3, 9) else PROGRAM
    code = compile_file(path)
    if FILES:
        precompile()
    KEPT.extend(sys.modules.pop(name) for name in set(sys.modules) - PRISTINE)
    for name in PRELOAD:
        __import__(name)
    open_streams()
    sys.argv[:] = [PROGRAM]
    sys.orig_argv = [sys.executable, PROGRAM]
    sys.path[0] = os.path.dirname(os.path.realpath(PROGRAM))
    if ROOT:
        os.environ["PYTHONPATH"] = ROOT
        sys.path.insert(1, os.path.abspath(ROOT))
    # Collections then leave our memory shared. The program's module comes after, or
    # its objects would not be finalised at exit.
    gc.collect()
    gc.freeze()
    ours, theirs = sys.modules["__main__"], type(sys)("__main__")
    vars(theirs).update({name: value for name, value in vars(ours).items() if name in ("__builtins__", "__cached__")})
    vars(theirs).update(__file__=path, __loader__=loaders.SourceFileLoader("__main__", path))
    if sys.version_info < (3, 14):
        theirs.__annotations__ = {}
    KEPT.append(ours)
    sys.modules["__main__"] = theirs
    return code


def stamps() -> "list[int]":
    """When each thing in the working folder was last changed."""
    try:
        return [os.lstat(path).st_ctime_ns for path in WORKSPACE]
    except OSError:
        return []


def stow_pipes() -> None:
    """Leaves our pipes in transit in a socket, where not even /proc leads to them."""
    SENDER.sendmsg([b"."], PIPES)
    os.close(REQUESTS)
    os.close(REPLIES)


def fetch_pipes() -> None:
    """The pipes get their old numbers, which are the lowest that are free."""
    RECEIVER.recvmsg(1, 64)


def receive(size: int) -> bytes:
    data = b""
    while len(data) < size:
        more = os.read(REQUESTS, size - len(data))
        if not more:
            os._exit(0)
        data += more
    return data


def reply(state: int, status: int, output: bytearray, errors: bytearray) -> None:
    head = (state << 96 | status << 64 | len(output) << 32 | len(errors)).to_bytes(16, "big")
    data = head + output + errors
    while data:
        data = data[os.write(REPLIES, data) :]


def feed(fd: int, data: bytes, at: int) -> int:
    """Writes the next piece. A paced pipe holds one, so that no read returns two lines."""
    end = (data.find(b"\n", at, at + PAGE) + 1 or at + PAGE) if PACED else at + CHUNK
    try:
        at += os.write(fd, data[at:end])
    except BlockingIOError:
        pass
    except BrokenPipeError:
        at = len(data)
    return at


def supervise(pid: int, data: bytes, stdin: int, stdout: int, stderr: int) -> None:
    """Sees one case through and replies. On anything unusual the server ends, and a fresh run decides."""
    output, errors = bytearray(), bytearray()
    at = cut = ended = status = 0
    poller, pipes = select.poll(), {stdout, stderr}
    poller.register(stdout, select.POLLIN)
    poller.register(stderr, select.POLLIN)
    if data:
        pipes.add(stdin)
        poller.register(stdin, select.POLLOUT)
    while pipes:
        events = poller.poll(100)
        if not events:
            if ended:  # so another process holds the pipes
                os._exit(1)
            ended, status = os.waitpid(pid, os.WNOHANG)
        for fd, _ in events:
            if fd == stdin:
                at = feed(fd, data, at)
                more = at < len(data)
            else:
                piece = os.read(fd, CHUNK)
                more = bool(piece)
                (output if fd == stdout else errors).extend(piece)
            if not more:
                poller.unregister(fd)
                pipes.remove(fd)
                os.close(fd)
        if len(errors) > 2 * ERRORS_KEPT:
            cut += len(errors) - 2 * ERRORS_KEPT
            del errors[ERRORS_KEPT:-ERRORS_KEPT]
        if len(output) > LIMIT or cut > ERRORS_LIMIT:
            os._exit(1)
    if not ended:
        status = os.waitpid(pid, 0)[1]
    if status & 0xFF:  # a signal
        os._exit(1)
    try:
        os.waitpid(-1, os.WNOHANG)  # orphans become our children
        os._exit(1)
    except ChildProcessError:
        pass
    if cut:
        errors[ERRORS_KEPT:ERRORS_KEPT] = b"\n[%d bytes left out]\n" % cut
    fetch_pipes()
    reply(DONE if stamps() == STAMPS else LITTERED, status >> 8, output, errors)


def next_case() -> "tuple[bytes, list[str]]":
    data = receive(int.from_bytes(receive(4), "big"))
    return data, [*map(os.fsdecode, receive(int.from_bytes(receive(4), "big")).split(b"\0")[1:])]


def fork(data: bytes, arguments: "list[str]") -> bool:
    """Returns True in a child, which is then ready to run the case, and False once that is over."""
    (their_in, stdin), (stdout, their_out), (stderr, their_err) = os.pipe(), os.pipe(), os.pipe()
    if PACED:
        fcntl.fcntl(stdin, F_SETPIPE_SZ, PAGE)
    os.set_blocking(stdin, False)
    if data:
        data = data[feed(stdin, data, 0) :]
    if not data:
        os.close(stdin)
    stow_pipes()
    pid = os.fork()
    if not pid:
        os.dup2(their_in, 0)
        os.dup2(their_out, 1)
        os.dup2(their_err, 2)
        SENDER.detach()
        RECEIVER.detach()
        os.closerange(3, 32)
        sys.argv += arguments
        sys.orig_argv += arguments
        return True
    os.close(their_in)
    os.close(their_out)
    os.close(their_err)
    supervise(pid, data, stdin if data else -1, stdout, stderr)
    return False


def needs_shutdown() -> bool:
    """Begins to exit, and says whether the interpreter's own costly way out could still do more than flush."""
    threading = sys.modules.get("threading")
    if threading and (threading.active_count() > 1 or getattr(threading, "_threading_atexits", None)):
        return True
    # Before Python 3.10 each import of atexit has its own list. Running it also empties it.
    sys.modules.get("atexit", atexit)._run_exitfuncs()
    if sys.stdout is not sys.__stdout__ or sys.stderr is not sys.__stderr__:
        return True
    objects = gc.get_objects()
    kinds = {kind for kind in set(map(type, objects)) if hasattr(kind, "__del__")}
    if not kinds or not kinds.issubset(FILE_KINDS):
        return bool(kinds)
    # Many programs leave a file open in a global variable. The interpreter would flush and close in this order.
    sys.stdout.flush()
    sys.stderr.flush()
    for _, value in sorted(vars(sys.modules["__main__"]).items(), key=lambda item: not item[0].startswith("_")):
        if type(value) in kinds and not value.closed and value.fileno() > 2:
            value.close()
    return any(not o.closed for o in objects if type(o) in kinds)


def run(code: Code) -> None:
    status = 0
    try:
        exec(code, vars(sys.modules["__main__"]))
    except SystemExit as request:
        if request.code is not None and not (isinstance(request.code, int) and 0 <= request.code < 256):
            raise
        status = request.code or 0
    except KeyboardInterrupt:
        raise
    except BaseException as error:
        error.__traceback__ = error.__traceback__.tb_next
        sys.excepthook(type(error), error, error.__traceback__)
        status = 1
    try:
        if not needs_shutdown():
            sys.stdout.flush()
            sys.stderr.flush()
            os._exit(status)
    except Exception:
        pass  # a closed stream, which the interpreter knows how to treat
    raise SystemExit(status)


KEPT: "list[object]" = []
FILE_KINDS = (io.TextIOWrapper, io.BufferedReader, io.BufferedWriter, io.BufferedRandom, io.FileIO)
WORKSPACE = [os.path.join(top, name) for top, _, names in os.walk(".") for name in ["", *names]]
STAMPS = stamps()
SENDER, RECEIVER = _socket.socketpair()
PIPES = [(_socket.SOL_SOCKET, _socket.SCM_RIGHTS, b"".join(fd.to_bytes(4, sys.byteorder) for fd in (REQUESTS, REPLIES)))]
CODE = prepare()
hide_our_frames()
RERUN = Rerun and Rerun(LIMIT, PACED, MARK)
while True:
    CASE = next_case()
    ANSWER = RERUN and RERUN.run(CODE, *CASE)
    if ANSWER:
        reply(DONE, *ANSWER)
    elif fork(*CASE):
        break
del RERUN  # which holds the streams, and Python's last flush is when it frees those
run(CODE)
