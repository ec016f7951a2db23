def read_number() -> int:
    while True:
        try:
            return int(input("Number: "))
        except ValueError:
            print("That is not a whole number.")


total = 0
while (operator := input("Operator (+, -, * or q): ")) != "q":
    if operator == "+":
        total += read_number()
    elif operator == "-":
        total -= read_number()
    elif operator == "*":
        total *= read_number()
    else:
        print("That is not an operator.")
        continue
    print("Total:", total)
print("Final total:", total)
