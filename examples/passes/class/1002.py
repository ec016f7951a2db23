n = int(input())
passed = 0
for mark in input().split():
    if int(mark) > 50:
        passed += 1
print(passed, "of", n, "passed")
