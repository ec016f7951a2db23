import operator
import re
import sys

OPERATIONS = {"+": operator.add, "-": operator.sub, "*": operator.mul}

lines = (line.strip() for line in sys.stdin)
total = 0
for symbol in lines:
    if symbol == "q":
        break
    if symbol not in OPERATIONS:
        print("That is not an operator.")
        continue
    for text in lines:
        if re.fullmatch(r"[+-]?[0-9]+", text):
            total = OPERATIONS[symbol](total, int(text))
            print(f"Total: {total}")
            break
        print("That is not a whole number.")
print(f"Final total: {total}")
