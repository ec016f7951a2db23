"""Stands in for a student's file, and runs the text that the switch has after its number of turns.

The word seed in here has the driver of calls run this anew for each case.
"""


def __edited__() -> object:
    import sys

    with open("SWITCH", "rb", 0) as switch:
        head, _, text = switch.read().partition(b"\n")
    left = int(head)
    lately, first = left // 2, 1 << 20

    def turn(line: int) -> bool:
        nonlocal left, first
        left -= 1
        if left < lately:
            first = min(first, line)
            if left < 0:
                raise GeneratorExit(f"out of turns in file NAME at line {first}")
        return True

    def each(line: int, items: object) -> object:
        return (item for item in items if turn(line))

    globals().update(__turn__=turn, __each__=each)
    last = vars(sys).setdefault("_editsNAME", {})
    if text not in last:
        last.clear()
        last[text] = compile(text, __file__, "exec")
    return last[text]


exec(__edited__())
