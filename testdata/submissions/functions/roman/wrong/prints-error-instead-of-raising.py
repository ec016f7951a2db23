PAIRS = [(1000, "M"), (900, "CM"), (500, "D"), (400, "CD"), (100, "C"), (90, "XC"),
         (50, "L"), (40, "XL"), (10, "X"), (9, "IX"), (5, "V"), (4, "IV"), (1, "I")]
VALUES = {"I": 1, "V": 5, "X": 10, "L": 50, "C": 100, "D": 500, "M": 1000}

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
    for c in numeral:
        if c not in VALUES:
            raise ValueError("bad letter")
    total = 0
    for i, c in enumerate(numeral):
        if i + 1 < len(numeral) and VALUES[c] < VALUES[numeral[i + 1]]:
            total -= VALUES[c]
        else:
            total += VALUES[c]
    if to_roman(total) != numeral:
        print("ValueError: not a numeral")
        return None
    return total

for t in ["X", "IIII", "MCM"]:
    print(t, from_roman(t))
exit()
