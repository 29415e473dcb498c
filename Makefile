.PHONY: build test test-all lint lint-page bench gallery video plugins plugins-windows plugins-macos test-plugins mutants release snapshot test-install clean

build:
	go build -o formic ./cmd/formic

test:
	go test ./...

# Adds the slow tests: those that drive other programs, and every case of the sweeps.
test-all: node_modules/.package-lock.json
	FORMIC_TESTS=all go test -timeout=20m ./...

# -trimpath would hide the sources of cgo from the linter.
lint: lint-page
	golangci-lint run --build-tags install ./...
	golangci-lint run --build-tags purego ./ant ./colony ./life ./live ./video
	CGO_ENABLED=1 GOFLAGS="$$(go env GOFLAGS) -trimpath=false" golangci-lint run --build-tags plugin ./plugin/...
	GOOS=js GOARCH=wasm golangci-lint run ./internal/studio/wasm/... ./internal/studio/stage

# The scripts of the studio and the example game. Only this and that game's test need Node.
lint-page: node_modules/.package-lock.json
	npx eslint .
	for project in tsconfig*.json; do npx tsc -p $$project || exit; done

node_modules/.package-lock.json: package-lock.json
	npm ci --no-audit --no-fund

# ONLY=stepping runs one part, and ONLY=sweep/life one section of the sweep.
bench:
	go run ./bench $(ONLY)

# Remakes docs/images by the commands that the manual shows. The studio's screenshot needs Chromium.
gallery:
	go test ./cmd/formic -count 1 -run '^TestPictures$$' -update-pictures
	mkdir -p dist/shots
	FORMIC_TESTS=all FORMIC_SHOTS="$(CURDIR)/dist/shots" go test ./internal/studio/browsertest -count 1 -run '^TestAnts$$/served'
	cp dist/shots/ants-dark.png docs/images/studio.png

video:
	go run ./cmd/formic ant run -o langton.mpg

plugins:
	go run ./plugin/build

# Needs MinGW-w64.
plugins-windows:
	go run ./plugin/build -system windows -o dist/plugins-windows

# Needs Apple's clang on a Mac, and zig anywhere else.
plugins-macos:
	go run ./plugin/build -system darwin -o dist/plugins-macos

test-plugins:
	CGO_ENABLED=1 go test -tags plugin ./plugin/...

mutants:
	go run ./plugin/mutants

# Both need goreleaser, gcc, MinGW-w64 and zig, and fill dist/release.
release:
	goreleaser release --clean

snapshot:
	goreleaser release --clean --snapshot

# Makes a trial release, installs it in each way, and runs it under Wine and QEMU.
test-install:
	go test -count=1 -timeout=30m -tags install ./internal/release/installtest

clean:
	rm -rf formic dist internal/studio/modules/built langton.mpg langton.gif
