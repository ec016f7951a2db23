import os
import sys

FILE = "store.txt"

data = {}
if os.path.exists(FILE):
    with open(FILE, encoding="utf-8") as f:
        for line in f:
            key, value = line.rstrip("\n").split("=", 1)
            data[key] = value


def save():
    with open(FILE, "w", encoding="utf-8") as f:
        for key in data:
            f.write(key + "=" + data[key] + "\n")


args = sys.argv[1:]
if len(args) == 3 and args[0] == "set":
    data[args[1]] = args[2]
    save()
elif len(args) == 2 and args[0] in ("get", "delete"):
    if args[1] not in data:
        sys.exit("Key not found")
    if args[0] == "get":
        print(data[args[1]])
    else:
        del data[args[1]]
        save()
elif args == ["keys"]:
    for key in sorted(data):
        print(key)
else:
    print("Invalid command", file=sys.stderr)
    sys.exit(2)
