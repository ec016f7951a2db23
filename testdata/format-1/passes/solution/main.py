import sys


def main() -> None:
    marks = [int(word) for word in sys.stdin.read().split()[1:]]
    print("Passed:", len([mark for mark in marks if mark >= 50]))
    print("Best:", max(marks))


main()
