n = int(input())
passed = [mark for mark in input().split() if mark >= "50"]
print(len(passed), "of", n, "passed")
