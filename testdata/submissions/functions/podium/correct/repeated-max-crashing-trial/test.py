from copy import deepcopy
import sys

def podium(scores, places=3):
	# first try
	return sorted(scores)[-places:]

print(podium([3, 1, 2]))

def podium(scores, places=3):
	if places < 0:
		raise ValueError
	left = list(scores)
	winners = []
	while left and len(winners) < places:
		best = max(left)
		winners.append(best)
		left = without(left, best)
	return winners

print(podium([]))

def without(numbers, unwanted):
	return [n for n in numbers if n != unwanted]

print(podium([5, 5, 9, 1, 7]))
print(podium([1, 2, 3], -1))   # should give an error
print(podum([1]))
exit()
