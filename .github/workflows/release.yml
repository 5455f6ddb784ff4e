# Builds the program and the Python wheels for a tag such as v0.3.0, and drafts a release with them.
name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { os: ubuntu-24.04, target: x86_64-unknown-linux-gnu }
          - { os: ubuntu-24.04-arm, target: aarch64-unknown-linux-gnu }
          - { os: macos-latest, target: aarch64-apple-darwin }
          - { os: windows-latest, target: x86_64-pc-windows-msvc, suffix: .exe }
    runs-on: ${{ matrix.os }}
    defaults:
      run:
        shell: bash
    env:
      PROGRAM: cazique${{ matrix.suffix }}
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - run: rustup update --no-self-update stable && rustup default stable
      - name: Build the program, and check its answers
        run: |
          build=(cargo build --release --locked --target-dir program)
          if [ "$RUNNER_OS" = Linux ]; then
            # A program runs only where the C library is about as new as the one that it was linked with.
            build=(docker run --rm --volume "$PWD:/source" --workdir /source rust:bookworm "${build[@]}")
          fi
          "${build[@]}"
          "program/release/$PROGRAM" suite positions/*.cgp
          mkdir dist
          tar czf "dist/cazique-${{ matrix.target }}.tar.gz" LICENSE README.md protocol.md docs \
            dictionaries/*.LICENSE -C program/release "$PROGRAM"
      - uses: PyO3/maturin-action@v1
        with:
          target: ${{ matrix.target }}
          args: --release --locked --out wheels
          manylinux: auto
      - name: Test the wheel
        run: |
          cp wheels/*.whl dist
          python -m pip install dist/*.whl
          python -m unittest discover tests/python
      - uses: actions/upload-artifact@v7
        with:
          name: ${{ matrix.target }}
          path: dist

  draft:
    if: github.ref_type == 'tag'
    needs: build
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          path: dist
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" dist/* --draft --repo "$GITHUB_REPOSITORY"
        env:
          GH_TOKEN: ${{ github.token }}
