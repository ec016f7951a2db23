import random

ONES = "- I II III IV V VI VII VIII IX".replace("-", "").split(" ")
TENS = [s.translate(str.maketrans("IVX", "XLC")) for s in ONES]
HUNDREDS = []
for s in ONES:
    HUNDREDS.append(s.translate(str.maketrans("IVX", "CDM")))

def to_roman(number):
    if number not in range(1, 4000):
        raise ValueError(number)
    return "M" * (number // 1000) + HUNDREDS[number // 100 % 10] + TENS[number // 10 % 10] + ONES[number % 10]

print(to_roman(1994))

BACK = {}
n = 1
while n < 4000:
    BACK[to_roman(n)] = n
    n += 1
print("table has", len(BACK), "entries")

def from_roman(numeral):
    if numeral in BACK:
        return BACK[numeral]
    raise ValueError("Ungültig: " + numeral)

print(from_roman("XLII"))
print(from_roman("IIII"))
exit()
