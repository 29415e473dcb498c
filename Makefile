.PHONY: build test lint lint-page bench gallery video plugins plugins-windows plugins-macos test-plugins mutants clean

build:
	go build -o formic ./cmd/formic

test:
	go test ./...

lint: lint-page
	golangci-lint run ./...
	golangci-lint run --build-tags purego ./...
	golangci-lint run --build-tags plugin ./plugin/...
	GOOS=js GOARCH=wasm golangci-lint run ./internal/studio/wasm/... ./internal/studio/stage

# The studio's scripts. Only this needs Node.
lint-page: node_modules/.package-lock.json
	npx eslint .
	for project in tsconfig*.json; do npx tsc -p $$project || exit; done

node_modules/.package-lock.json: package-lock.json
	npm ci --no-audit --no-fund

# ONLY=stepping runs one part.
bench:
	go run ./bench $(ONLY)

# Remakes docs/images by the commands that the manual shows. The studio's screenshot needs Chromium.
gallery:
	go test ./cmd/formic -count 1 -run '^TestPictures$$' -update-pictures
	mkdir -p dist/shots
	FORMIC_SHOTS="$(CURDIR)/dist/shots" go test ./internal/studio/browsertest -count 1 -run '^TestAnts$$/served'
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
	go test -tags plugin ./plugin/...

mutants:
	go run ./plugin/mutants

clean:
	rm -rf formic dist internal/studio/modules/built langton.mpg langton.gif
