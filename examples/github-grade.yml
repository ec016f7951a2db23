# Grade a class on GitHub Actions, in four shards. Put this in .github/workflows/ of a
# PRIVATE repository that holds:
#
#   umpire            a static build: CGO_ENABLED=0 GOOS=linux GOARCH=amd64 go build ./cmd/umpire
#   assignment/       the assignment's folder (or name a built-in one below)
#   submissions.zip   the download from the LMS
#   adjustments.csv   if you have any
#
# The marks and pages are in the artifact "graded".
name: Grade
on: workflow_dispatch
permissions:
  contents: read

jobs:
  shard:
    runs-on: ubuntu-24.04
    strategy:
      fail-fast: false
      matrix:
        shard: [1, 2, 3, 4]
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: actions/setup-java@v5
        with:
          distribution: temurin
          java-version: 21
      - run: |
          chmod +x umpire
          ./umpire grade ./assignment submissions.zip --out graded --shard ${{ matrix.shard }}/${{ strategy.job-total }}
      - uses: actions/upload-artifact@v7
        if: ${{ !cancelled() }}
        with:
          name: shard-${{ matrix.shard }}
          overwrite: true
          # Not the pages or marks: those of one shard are incomplete.
          path: |
            graded/class.json
            graded/results
            graded/sources
            graded/rerun

  report:
    needs: shard
    # Also after a failure: the report says which shard or student is missing.
    if: ${{ !cancelled() }}
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: actions/download-artifact@v8
        with:
          pattern: shard-*
          merge-multiple: true
          path: graded
      - run: |
          chmod +x umpire
          if [ -f adjustments.csv ]; then cp adjustments.csv graded/; fi
          ./umpire report graded
      - uses: actions/upload-artifact@v7
        if: ${{ !cancelled() }}
        with:
          name: graded
          overwrite: true
          path: graded
