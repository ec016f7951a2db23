"""Takes the steps of snippets on a submission's modules, which start anew for each case.

Arguments: the output limit, and then lists with a line for each item: the folders for sys.path; the modules; each
file, and what the student calls it; each name with its module; all the solution's names; the classes that the
assignment names; those that students are given finished. Without more, one case is read from standard input. With
"reload" or "fork" it serves cases as server.py does, by running the modules again or in a fork for each.

A case has five fields for each step, with zero bytes between them: the variable, what is called, what follows its
bracket or else all the code, the attributes to read, and other names that will do. The answer is "ready", and a
line for each step: a result as package snippet reads it, "lacks" and what is missing, or "flood".
"""

import _frozen_importlib_external as loaders
import builtins
import gc
import io
import os
import sys
import time

from umpire_values import Describer, Lacking, name_of

REQUESTS, REPLIES = 3, 4
DONE, LITTERED = range(2)
# OUR_FRAMES is more than we have on the stack, and a load that takes SLOW_LOAD seconds costs more than a fork.
OUR_FRAMES, SLOW_LOAD = 20, 0.002
# An old Python is not to stumble over list[int] or int | None. This is the flag of __future__.annotations.
LATE_ANNOTATIONS = 0x1000000 * (sys.version_info < (3, 10))

LIMIT, SERVER = int(sys.argv[1]), "".join(sys.argv[9:])
FOLDERS, MODULES, FILES, HOMES, NAMES, CLASSES, GIVEN = (text.split("\n") if text else [] for text in sys.argv[2:9])
SHOWN = {os.path.abspath(path): shown for path, shown in zip(FILES[::2], FILES[1::2])}
HOMES = [line.split() for line in HOMES]
DEPTH, STEP = sys.getrecursionlimit() + OUR_FRAMES, "<step>"
if sys.flags.no_site:
    builtins.exit = builtins.quit = sys.exit
# A function that the student is to write must not be found among Python's own.
BUILTINS = {name: value for name, value in vars(builtins).items() if name not in NAMES}
DESCRIBER = Describer({*CLASSES, *GIVEN}, {*GIVEN})
SEEDS: "list[str]" = []  # the files that may seed a source of random numbers
UNCHANGING = {int, str, float, bool, type(None)}


class Sink(io.RawIOBase):
    """Keeps what a step prints."""

    kept, room = bytearray(), 0

    def writable(self) -> bool:
        return True

    def write(self, data: bytes) -> int:
        Sink.room -= len(data)
        if Sink.room < 0:
            os.write(OUTPUT, b"flood\n")
            os._exit(0)
        Sink.kept += data
        return len(data)


def printed() -> str:
    """Takes what has been printed, and gives the next step streams that work."""
    global screen
    try:
        screen.flush()
    except ValueError:  # it is closed
        screen = io.TextIOWrapper(Sink(), "utf-8", "backslashreplace", "\n")
    sys.stdout = sys.__stdout__ = screen
    if not Sink.kept:
        return ""
    text = Sink.kept.decode("utf-8", "replace")
    Sink.kept.clear()
    return text


def load() -> "dict[str, object]":
    """Runs the modules, and returns the variables that a case starts with."""
    global keyboard
    for name in own_modules:
        sys.modules.pop(name, None)
    if sys.stdin is not keyboard or keyboard.closed:
        sys.stdin = keyboard = io.StringIO()
    Sink.room, sys.argv[:] = LIMIT, FILES[1:2]
    sys.setrecursionlimit(DEPTH)
    for name in MODULES:
        if name in DIRECT and name not in sys.modules:  # quicker than an import
            module = sys.modules[name] = type(sys)(name)
            module.__file__ = DIRECT[name].co_filename
            exec(DIRECT[name], vars(module))
        else:
            __import__(name)
    printed()
    variables = {"__builtins__": BUILTINS, "__name__": "__main__", "__call__": call}
    for name, home in HOMES:
        if name in vars(sys.modules[home]):
            variables[name] = vars(sys.modules[home])[name]
    return variables


def call(function: object, /, *positional: object, **named: object) -> object:
    """Makes a step's call, and notes how its arguments were before."""
    for number, value in enumerate((*positional, *named.values()), 1):
        if type(value) not in UNCHANGING:
            flat = type(value) is list and UNCHANGING.issuperset(map(type, value))  # which is cheaper to copy
            arguments.append((number, value, [*value] if flat else DESCRIBER.describe(value, [], False, False)))
    return function(*positional, **named)


def find_libraries() -> None:
    """Makes up for -S."""
    if sys.flags.no_site and "site" not in sys.modules:
        __import__("site").main()


def first_there(callee: str, others: "list[str]", variables: "dict[str, object]") -> str:
    """Chooses among the names that will do."""
    owner, dot, name = callee.rpartition(".")
    for other in (name, *others):
        if not dot and (other in variables or any(hasattr(sys.modules[m], other) for m in MODULES)):
            variables.setdefault(other, next((vars(sys.modules[m]).get(other) for m in MODULES), None))
            return other
        if dot and hasattr(variables.get(owner), other):
            return f"{owner}.{other}"
    return callee


def lacks(value: object, name: str) -> str:
    owner = name_of(value if isinstance(value, type) else type(value))
    return f"lacks {owner} {name} " + " ".join(n for n in object.__dir__(value) if n.isidentifier())


def raised(error: BaseException, failed: "set[str]", variables: "dict[str, object]") -> str:
    """Describes an exception. One that comes from the step itself may show that the step cannot be taken."""
    kind, place, trace = type(error), "", error.__traceback__
    while trace:
        file = trace.tb_frame.f_code.co_filename
        place = f"{SHOWN[file]}:{trace.tb_lineno}" if file in SHOWN else place
        ours, trace = file in (STEP, "calls.py"), trace.tb_next
    try:
        message = str.__str__(str(error))[:2000]
    except BaseException:
        message = ""
    quoted = message.split("'")[1::2]
    if kind is Lacking:
        return lacks(*error.args)
    if issubclass(kind, SystemExit):
        status = error.code if type(error.code) is int else int(error.code is not None)
        return "stops: " + repr(f"it ended the program, as sys.exit({status}) does")
    if ours and kind is NameError and quoted:
        return "skipped" if quoted[0] in failed else f"lacks - {quoted[0]}"
    if ours and kind is AttributeError and "has no attribute" in message and len(quoted) > 1:
        owners = [v for v in variables.values() if name_of(v if isinstance(v, type) else type(v)) == quoted[0]]
        return lacks(owners[-1], quoted[1]) if owners else f"lacks {quoted[0].replace(' ', '_')} {quoted[1]}"
    if ours and not place and kind is TypeError and any(f"() {w} " in message for w in ("takes", "missing", "got")):
        return "impossible: " + repr(f"the call does not fit the definition: {message}")
    names = [name_of(base) for base in type.mro(kind) if issubclass(base, BaseException)]
    words = "raises " + " extends ".join([n for n in names if n not in ("Exception", "BaseException")] or names[:1])
    return words + f", saying {message!r}" * bool(message) + f", at {place!r}" * bool(place)


def take(step: "list[str]", variables: "dict[str, object]", failed: "set[str]") -> str:
    variable, callee, code, read, others = step
    arguments.clear()
    try:
        if code.startswith(("import ", "from ")) and code != "import math":
            find_libraries()
        if callee:
            code = f"__call__({first_there(callee, others.split(), variables) if others else callee}, {code}"
        try:
            compiled, gives = compile(code, STEP, "eval"), True
        except SyntaxError:
            compiled, gives = compile(code, STEP, "exec"), False
        value = eval(compiled, variables)
        if variable:
            variables[variable] = value
        # An iterator that later steps use is left to them.
        words = "returns " + DESCRIBER.describe(value, read.split(), True, not variable) if gives else ""
    except BaseException as error:
        words = raised(error, failed, variables)
        if not words.startswith("raises"):
            failed.add(variable)
            return words
        failed.add(variable)
        variables.pop(variable, None)
    for number, value, before in arguments:
        if type(before) is list:
            if [*map(id, before)] == [*map(id, value)]:
                continue
            before = DESCRIBER.describe(before, [], False, False)
        after = DESCRIBER.describe(value, [], False, False)
        words += f", leaves argument {number} as {after}" * (after != before)
    text = printed()
    return f"prints {text!r}, " * bool(text) + words


def answer(case: bytes, variables: "dict[str, object] | None", tell: "type(print)") -> None:
    fields, failed = case.decode().split("\0"), set()
    tell("ready\n")
    try:
        variables = variables or load()
    except BaseException as error:
        return tell(raised(error, failed, {}) + "\n")
    for at in range(0, len(fields) - 4, 5):
        line = take(fields[at : at + 5], variables, failed)
        tell(line + "\n")
        if line.startswith(("lacks", "impossible", "stops")):
            break


def send(descriptor: int, data: bytes) -> None:
    while data:
        data = data[os.write(descriptor, data) :]


def in_fork(case: bytes, variables: "dict[str, object] | None") -> bytes:
    """Anything unusual ends the server, and a fresh run decides."""
    reader, writer = os.pipe()
    child = os.fork()
    if not child:
        try:
            os.closerange(REQUESTS, REPLIES + 1)
            lines: "list[str]" = []
            answer(case, variables, lines.append)
            send(writer, "".join(lines).encode("utf-8", "replace"))
        finally:
            os._exit(0)
    os.close(writer)
    with open(reader, "rb") as pipe:
        output = pipe.read()
    if os.waitpid(child, 0)[1] or not output:
        os._exit(1)
    return output


def stamps() -> "list[tuple[str, int]]":
    paths = [path for top, _, names in os.walk(".") for path in (top, *(f"{top}/{name}" for name in names))]
    return [(path, os.lstat(path).st_ctime_ns) for path in paths]


def follow(argument: bytes) -> None:
    """Moves to the processor on which umpire waits for the answer."""
    try:
        os.sched_setaffinity(0, [int(argument[1:])])
    except (OSError, ValueError):
        pass  # any other will do


def serve() -> None:
    requests, clean, processor = open(REQUESTS, "rb"), stamps(), b""
    variables, forks = load(), SERVER == "fork"
    if not forks:  # the first load has also imported libraries
        start = time.process_time()
        variables = load()
        forks = time.process_time() - start > SLOW_LOAD
    # A fork has other random numbers, and the files that loading has written do not outlast a case.
    loaded = None if SEEDS or stamps() != clean else variables
    gc.freeze()
    while size := requests.read(4):
        case, state = requests.read(int.from_bytes(size, "big")), DONE
        wanted = requests.read(int.from_bytes(requests.read(4), "big"))
        if wanted != processor:
            follow(processor := wanted)
        if forks and b"import numpy" in case and "numpy" not in sys.modules:
            answer(b"\0\0import numpy\0\0", variables, lambda _: None)  # once, and not in every fork
        if forks or b"import " in case.replace(b"import numpy", b"").replace(b"import math", b""):
            output = in_fork(case, loaded if forks else None)
            state = LITTERED if SERVER == "fork" and stamps() != clean else DONE
        else:
            lines: "list[str]" = []
            answer(case, None, lines.append)
            output = "".join(lines).encode("utf-8", "replace")
        send(REPLIES, (state << 96 | len(output) << 32).to_bytes(16, "big") + output)


def compile_all() -> "dict[str, object]":
    """Spares each case the compiling. A file that does not compile is left to its import."""
    codes = {}
    for path in SHOWN:
        with open(path, "rb") as file:
            text = file.read()
        SEEDS.extend([path] * (b"seed" in text))
        try:
            codes[path] = compile(text, path, "exec", LATE_ANNOTATIONS, True)
        except (SyntaxError, ValueError):
            continue
    get_code = loaders.SourceFileLoader.get_code
    loaders.SourceFileLoader.get_code = lambda self, name: codes.get(self.path) or get_code(self, name)
    return codes


def names_of(path: str) -> "list[str]":
    """The names by which a file, and the packages around it, can be imported."""
    parts = [path[len(folder) + 1 : -3].split(os.sep) for folder in sys.path[: len(FOLDERS)] if path.startswith(folder)]
    return [".".join(each[: n + 1]) for each in parts for n in range(len(each))]


CASE, OUTPUT = b"" if SERVER else sys.stdin.buffer.read(), os.dup(1)
for descriptor in range(3 if SERVER else 2):
    os.dup2(os.open(os.devnull, os.O_RDWR), descriptor)
sys.path[:1] = map(os.path.abspath, FOLDERS)
own_modules = DESCRIBER.modules = {name for path in SHOWN for name in names_of(path)}
DIRECT = {
    name: code
    for path, code in compile_all().items() for name in names_of(path)[:1] if path.endswith(f"{os.sep}{name}.py")
}
arguments: "list[tuple[int, object, object]]" = []
keyboard = sys.stdin = io.StringIO()
screen = sys.stdout = sys.__stdout__ = io.TextIOWrapper(Sink(), "utf-8", "backslashreplace", "\n")
if SERVER:
    serve()
else:
    answer(CASE, None, lambda line: send(OUTPUT, line.encode("utf-8", "replace")))
os._exit(0)
