import sqlite3
import sys


def main(argv):
    shape = (argv[0], len(argv) - 1) if argv else None
    if shape not in {("set", 2), ("get", 1), ("delete", 1), ("keys", 0)}:
        print("usage: kv set KEY VALUE | get KEY | delete KEY | keys", file=sys.stderr)
        return 2

    command, *rest = argv
    db = sqlite3.connect("kv.sqlite3", isolation_level=None)
    try:
        db.execute("CREATE TABLE IF NOT EXISTS kv (k TEXT PRIMARY KEY, v TEXT)")
        found = True
        if command == "set":
            db.execute("REPLACE INTO kv VALUES (?, ?)", rest)
        elif command == "get":
            row = db.execute("SELECT v FROM kv WHERE k = ?", rest).fetchone()
            found = row is not None
            if found:
                print(row[0])
        elif command == "delete":
            found = db.execute("DELETE FROM kv WHERE k = ?", rest).rowcount > 0
        else:
            for (key,) in db.execute("SELECT k FROM kv ORDER BY k"):
                print(key)
    finally:
        db.close()

    if not found:
        print(f"no such key: {rest[0]!r}", file=sys.stderr)
        return 1
    return 0


sys.exit(main(sys.argv[1:]))
