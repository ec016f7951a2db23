# Check a program on every push. Put this in .github/workflows/, and change the two
# lines that build and check. Commit umpire's Linux executable as tools/umpire.
name: Conformance
on: [push, pull_request]
permissions:
  contents: read

jobs:
  check:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - run: cc -O2 -o ratings main.c
      # Failures become annotations. Add --known-failures FILE to adopt the check before all of it passes.
      - run: tools/umpire check table-tennis --format github -- ./ratings
