import json
import sys
from pathlib import Path

FILE = Path("store.json")
MISUSE = 2


def main(arguments: list[str]) -> None:
    data = json.loads(FILE.read_text()) if FILE.exists() else {}
    match arguments:
        case ["get" | "delete", key] if key not in data:
            sys.exit(f"there is no key {key}")
        case ["get", key]:
            print(data[key])
        case ["delete", key]:
            del data[key]
        case ["set", key, value]:
            data[key] = value
        case ["keys"]:
            for key in sorted(data):
                print(key)
        case _:
            print("usage: store set KEY VALUE | get KEY | delete KEY | keys", file=sys.stderr)
            sys.exit(MISUSE)
    FILE.write_text(json.dumps(data))


main(sys.argv[1:])
