total = 0
while True:
    op = input("Operator: ").strip()
    if op == "q":
        break
    if op not in ["+", "-", "*"]:
        print("That is not an operator.")
        continue

    num = input("Number: ").strip()
    while not num.isdigit():
        print("That is not a whole number.")
        num = input("Number: ").strip()

    if op == "+":
        total += int(num)
    elif op == "-":
        total -= int(num)
    else:
        total *= int(num)
    print("Total:", total)

print("Final total:", total)
