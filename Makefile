FUZZTIME ?= 30s
LINT_VERSION := 2.12.2

# The linter on PATH if it is the pinned version, otherwise a copy built into bin/.
OWN_LINTER := bin/golangci-lint-$(LINT_VERSION)/golangci-lint
GOLANGCI_LINT ?= $(shell golangci-lint version --short 2>/dev/null | grep -qxE 'v?$(LINT_VERSION)' 2>/dev/null \
	&& command -v golangci-lint || echo $(OWN_LINTER))

RELEASER_VERSION := 2.11.2
OWN_RELEASER := bin/goreleaser-$(RELEASER_VERSION)/bin/goreleaser
GORELEASER ?= $(shell command -v goreleaser || echo $(OWN_RELEASER))

.PHONY: build student dist demo slurm platforms test race lint fuzz bench sweep land-unter-games help

build: ## Build bin/umpire
	CGO_ENABLED=0 go build -o bin/umpire ./cmd/umpire

student: ## Build bin/student/umpire, which holds no solution
	CGO_ENABLED=0 go build -tags student -o bin/student/umpire ./cmd/umpire

dist: $(filter $(OWN_RELEASER),$(GORELEASER)) ## Build archives and checksums for every platform in dist/
	"$(GORELEASER)" release --snapshot --clean

# A ready-made GoReleaser saves many minutes of compiling.
$(OWN_RELEASER):
	micromamba create -q -y -p "$(CURDIR)/$(dir $(@D))" -c conda-forge goreleaser==$(RELEASER_VERSION) || \
	GOBIN="$(CURDIR)/$(@D)" go install github.com/goreleaser/goreleaser/v2@v$(RELEASER_VERSION)

demo: build ## Grade a bundled class into bin/demo; needs only Go
	bin/umpire demo --out bin/demo

slurm: build ## Grade a class on a private one-node Slurm; needs root and slurm-wlm
	examples/slurm/trial.sh

platforms: ## Try the Windows build under Wine and the arm64 build in QEMU; see the two scripts for what they need
	.ci/platforms/windows
	.ci/platforms/arm64

# Without cgo, as umpire is built, so that no package is compiled twice.
lint test: export CGO_ENABLED = 0
# The linters spend much of their time collecting garbage.
lint: export GOGC = 300

# Lint runs all of vet, so the tests need not run a part of it again.
test: ## Run the tests
	go test -vet=off -timeout 30m ./...

CONCURRENT := fuzzer grade grade/memo lang/java/javac lang/java/jvm lang/python proc sandbox script

race: ## Run the tests of the concurrent parts under the race detector; needs a C compiler
	go test -race -timeout 30m ./conformance/... $(addprefix ./internal/,$(CONCURRENT))
	go test -race -timeout 30m -run 'Scenarios/(intake-canvas|init|demo-class)' ./internal/test/acceptance

lint: $(filter $(OWN_LINTER),$(GOLANGCI_LINT)) ## Run gofmt, go vet for three systems, golangci-lint and deadcode
	@unformatted=$$(find . -name testdata -prune -o -name '*.go' -exec gofmt -l {} +) || exit; \
	if [ -n "$$unformatted" ]; then echo "run gofmt -w on:"; echo "$$unformatted"; exit 1; fi
	GOOS=linux go vet ./...
	go build -o bin/vet ./internal/test/architecture/vet
	GOOS=darwin bin/vet ./...
	GOOS=windows bin/vet ./...
	"$(GOLANGCI_LINT)" run ./...
	@dead=$$(go tool deadcode -filter '/umpire/internal/' ./cmd/umpire) || exit; \
	if [ -n "$$dead" ]; then echo "umpire never calls these:"; echo "$$dead"; exit 1; fi

$(OWN_LINTER):
	GOBIN="$(CURDIR)/$(@D)" go install github.com/golangci/golangci-lint/v2/cmd/golangci-lint@v$(LINT_VERSION)

fuzz: ## Run each fuzz target for FUZZTIME (30s)
	@set -e; listing=$$(go test -list '^Fuzz' ./fuzz); targets=$$(echo "$$listing" | grep '^Fuzz'); \
	for target in $$targets; do \
		echo "$$target"; \
		go test -run '^$$' -fuzz "^$$target\$$" -fuzztime $(FUZZTIME) -fuzzminimizetime 1s ./fuzz; \
	done

bench: ## Run the benchmarks, one package at a time
	go test -p 1 -run '^$$' -bench . -timeout 0 ./...

sweep: ## Run the tests with many seeds and full case counts; slow
	UMPIRE_SWEEP=1 go test -count 1 -timeout 0 ./...

land-unter-games: ## Judge recorded Land Unter games, true and falsified: GAMES=FOLDER
	@test -d "$(GAMES)" || { echo "name the folder of NN.in and NN.out files: make $@ GAMES=FOLDER"; exit 2; }
	GAMES="$$(cd "$(GAMES)" && pwd)" go test -tags recorded -count 1 -v -run '^TestRecordedGames$$' ./internal/builtin/landunter

help: ## List these targets
	@awk -F ':.*## ' '/^[a-z-]+:.*## / { printf "  make %-16s %s\n", $$1, $$2 }' Makefile
