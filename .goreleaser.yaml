# `make dist` runs this. It builds archives and publishes nothing.
version: 2
project_name: umpire

builds:
  - main: ./cmd/umpire
    env: [CGO_ENABLED=0]
    goos: [linux, darwin, windows]
    goarch: [amd64, arm64]
    flags: [-trimpath]
    ldflags: ["-s -w -X github.com/umpire/umpire/internal/version.release={{ .Version }}"]
    mod_timestamp: "{{ .CommitTimestamp }}"

archives:
  - formats: [tar.gz]
    format_overrides:
      - goos: windows
        formats: [zip]
    files: [LICENSE, README.md, docs/*, examples/**/*, examples/*]

checksum:
  name_template: checksums.txt

snapshot:
  # The tag if the commit has one. A changed tree is marked, so that results from it are not taken for a release's.
  version_template: >-
    {{ if eq .Summary .Tag }}{{ .Version }}{{ else }}{{ .Version }}-{{ .ShortCommit }}{{ end }}{{ if .IsGitDirty }}+dirty{{ end }}

release:
  disable: true
