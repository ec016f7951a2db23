count: int = int(input())
marks: list[int] = [int(word) for word in input().split()]
passed: int = len([mark for mark in marks if mark >= 50])
print(f"{passed} of {count} passed")
