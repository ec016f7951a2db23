import re, sys

print("Roman numeral converter v3")

PAIRS = [(1000, "M"), (900, "CM"), (500, "D"), (400, "CD"), (100, "C"), (90, "XC"),
         (50, "L"), (40, "XL"), (10, "X"), (9, "IX"), (5, "V"), (4, "IV"), (1, "I")]

def to_roman(number):
    if number < 1 or number > 3999:
        raise ValueError("out of range")
    text = ""
    for value, letters in PAIRS:
        while number >= value:
            text += letters
            number -= value
    return text

def from_roman(numeral):
    rest = numeral
    total = 0
    for value, letters in PAIRS:
        while rest.startswith(letters):
            total += value
            rest = rest[len(letters):]
    print("total is", total)
    if to_roman(total) != numeral:
        raise ValueError("not a numeral")
    return total

while True:
    try:
        print(to_roman(int(input("Number: "))))
    except ValueError:
        print("try again")
