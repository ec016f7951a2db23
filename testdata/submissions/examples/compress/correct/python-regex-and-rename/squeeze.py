"""Run-length encoding. The output appears only once it is complete."""
import os
import re
import sys
from pathlib import Path

RUN = re.compile(rb"(.)\1{0,254}", re.DOTALL)


def encode(data):
    return RUN.sub(lambda m: bytes([len(m[0])]) + m[1], data)


def save(target, data):
    partial = target.parent / f".squeeze-{os.getpid()}.part"
    try:
        partial.write_bytes(data)
        partial.replace(target)
    finally:
        partial.unlink(missing_ok=True)


if __name__ == "__main__":
    try:
        source, target = map(Path, sys.argv[1:])
    except ValueError:
        sys.exit("squeeze: I need a source and a target")
    try:
        save(target, encode(source.read_bytes()))
    except OSError as error:
        sys.exit(f"squeeze: {error.strerror}")
