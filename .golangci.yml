version: "2"

run:
  tests: true

linters:
  default: standard
  disable:
    - govet # make lint runs go vet itself
  enable:
    - bidichk # invisible characters in tests must be written as escapes
    - copyloopvar
    - durationcheck
    - errorlint
    - gocheckcompilerdirectives
    - gochecknoinits # no work at import
    - lll
    - misspell
    - nolintlint
    - unconvert
    - usestdlibvars
    - wastedassign
  settings:
    lll:
      line-length: 120
      tab-width: 4
    nolintlint:
      require-explanation: true
      require-specific: true
  exclusions:
    presets:
      - std-error-handling # Close, Remove and printing
    paths:
      - (^|/)testdata/

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
