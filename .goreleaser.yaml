# Run by make release and make snapshot, on Linux: see docs/install.md. It publishes nothing.
version: 2
project_name: formic
dist: dist/release

env:
  # For the hooks too, so that they share the builds' cache. The plugins ask for cgo themselves.
  - CGO_ENABLED=0
  - GOFLAGS=-trimpath -buildvcs=true

before:
  hooks:
    - rm -rf dist/parts
    - go run ./internal/studio/modules/generate
    - go run ./internal/release -o dist/parts -version v{{ .Version }} -date {{ slice .CommitDate 0 10 }}
    - go run ./plugin/build -system linux -o dist/parts/plugins-linux
    - go run ./plugin/build -system windows -o dist/parts/plugins-windows
    - go run ./plugin/build -system darwin -o dist/parts/plugins-darwin

snapshot:
  version_template: "{{ incpatch .Version }}-snapshot-{{ .ShortCommit }}{{ if .IsGitDirty }}+dirty{{ end }}"

builds:
  - main: ./cmd/formic
    goos: [linux, darwin, windows]
    goarch: [amd64, arm64]
    tags: [embedwasm]
    ldflags:
      - -s -w -X github.com/formic-lab/formic/internal/version.release=v{{ .Version }}
    # The tests' trial release does not optimise the targets that they cannot run.
    gcflags:
      - '{{ if and (isEnvSet "FORMIC_TRIAL") (or (eq .Os "darwin") (and (eq .Os "windows") (eq .Arch "arm64"))) }}all=-N -l -dwarf=false{{ end }}'
    mod_timestamp: "{{ .CommitTimestamp }}"

archives:
  - id: program
    name_template: formic_{{ .Version }}_{{ .Os }}_{{ .Arch }}
    wrap_in_directory: true
    format_overrides:
      - { goos: windows, formats: [zip] }
    files:
      - README.md
      - CHANGELOG.md
      - LICENSE
      - docs
      - examples
      - { src: dist/parts/program/LICENSES.txt, strip_parent: true }
      - { src: dist/parts/completions, dst: completions }
      - { src: dist/parts/man/man1, dst: man/man1 }
  - id: plugins-linux
    meta: true
    name_template: formic-plugins_{{ .Version }}_linux_{{ .Runtime.Goarch }}
    wrap_in_directory: true
    files:
      - { src: dist/parts/plugins-linux, dst: . }
      - &plugin-licences { src: dist/parts/plugins/LICENSES.txt, strip_parent: true }
      - &plugin-manual { src: docs/plugins.md, strip_parent: true }
  - id: plugins-windows
    meta: true
    name_template: formic-plugins_{{ .Version }}_windows_amd64
    wrap_in_directory: true
    formats: [zip]
    files:
      - { src: dist/parts/plugins-windows, dst: . }
      - *plugin-licences
      - *plugin-manual
  - id: plugins-darwin
    meta: true
    name_template: formic-plugins_{{ .Version }}_darwin_universal
    wrap_in_directory: true
    files:
      - { src: dist/parts/plugins-darwin, dst: . }
      - *plugin-licences
      - *plugin-manual

nfpms:
  - formats: [deb]
    file_name_template: formic_{{ .Version }}_{{ .Arch }}
    maintainer: The formic authors
    homepage: https://github.com/formic-lab/formic
    description: |-
      ants and other cellular automata, exact and fast
      Runs and films turmites and Life, plays the ICFP 2004 ant game, and grows
      game levels, structures and music.
    license: MIT
    section: science
    recommends: [ffmpeg]
    contents:
      - { src: dist/parts/man/man1/*, dst: /usr/share/man/man1/ }
      - { src: dist/parts/completions/formic.bash, dst: /usr/share/bash-completion/completions/formic }
      - { src: dist/parts/completions/_formic, dst: /usr/share/zsh/vendor-completions/_formic }
      - { src: dist/parts/completions/formic.fish, dst: /usr/share/fish/vendor_completions.d/formic.fish }
      - { src: dist/parts/program/LICENSES.txt, dst: /usr/share/doc/formic/copyright }
      - { src: README.md, dst: /usr/share/doc/formic/README.md }
      - { src: CHANGELOG.md, dst: /usr/share/doc/formic/CHANGELOG.md }
      - { src: docs, dst: /usr/share/doc/formic/docs, type: tree }
      - { src: examples, dst: /usr/share/doc/formic/examples, type: tree }

checksum:
  name_template: checksums.txt

changelog:
  disable: true

release:
  disable: true
