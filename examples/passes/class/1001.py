n = int(input())
print(sum(int(mark) >= 50 for mark in input().split()), "of", n, "passed")
