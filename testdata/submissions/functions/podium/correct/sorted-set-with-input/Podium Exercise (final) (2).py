# Exercise 1 – podium
import math, random
import os

print("=== PODIUM ===")
name = input("Name of the competition? ")

DEFAULT_PLACES = 3

def podium(scores, places = DEFAULT_PLACES):
    print("DEBUG got", scores, places)
    if places<0:
        raise ValueError("places can’t be negative")
    different = sorted(set(scores), reverse = True)
    return different[:places]

line = input("Scores with spaces between: ")
scores = [int(x) for x in line.split()]
print(name, podium(scores))
input("Press enter to close")
