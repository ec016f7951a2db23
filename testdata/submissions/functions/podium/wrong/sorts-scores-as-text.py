def podium(scores, places=3):
    if places < 0:
        raise ValueError("places must not be negative")
    different = list(set(scores))
    different.sort(key=str, reverse=True)
    return different[:places]

assert podium([3, 9, 9, 1, 7]) == [9, 7, 3]
print("works!")
exit()
