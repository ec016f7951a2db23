def insert_descending(row, value):
    i = 0
    while i < len(row) and row[i] > value:
        i += 1
    if i == len(row) or row[i] != value:
        row.insert(i, value)

demo = [9, 4]
insert_descending(demo, 6)
print("list_tools loaded", demo)
