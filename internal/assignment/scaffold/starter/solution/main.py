def main() -> None:
    input()  # the count
    marks = [int(word) for word in input().split()]
    print("Passed:", len([mark for mark in marks if mark >= 50]))
    print("Best:", max(marks))


main()
