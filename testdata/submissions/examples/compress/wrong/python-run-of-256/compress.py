import sys

if len(sys.argv) != 3:
    print("usage: compress.py input output", file=sys.stderr)
    sys.exit(1)

try:
    with open(sys.argv[1], "rb") as f:
        data = f.read()
    out = open(sys.argv[2], "wb")
except OSError as e:
    print(e, file=sys.stderr)
    sys.exit(1)

i = 0
while i < len(data):
    n = 1
    while i + n < len(data) and data[i + n] == data[i] and n <= 255:
        n += 1
    out.write(bytes([n & 0xFF, data[i]]))
    i += n
out.close()
