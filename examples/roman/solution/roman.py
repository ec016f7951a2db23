NUMERALS = [
    (1000, "M"), (900, "CM"), (500, "D"), (400, "CD"), (100, "C"), (90, "XC"), (50, "L"), (40, "XL"),
    (10, "X"), (9, "IX"), (5, "V"), (4, "IV"), (1, "I"),
]


def to_roman(number):
    if not 1 <= number <= 3999:
        raise ValueError("there is no numeral for that number")
    numeral = ""
    for value, letters in NUMERALS:
        count, number = divmod(number, value)
        numeral += letters * count
    return numeral


def from_roman(numeral):
    number, rest = 0, numeral
    for value, letters in NUMERALS:
        while rest.startswith(letters):
            number, rest = number + value, rest[len(letters):]
    if to_roman(number) != numeral:
        raise ValueError("that is no numeral")
    return number
