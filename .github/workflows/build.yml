name: Test and bundle

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, windows-latest, macos-latest]
        python: ["3.11", "3.13"]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    steps:
      - run: git config --global core.autocrlf false
      - uses: actions/checkout@v6
      - uses: astral-sh/setup-uv@v7
        with:
          python-version: ${{ matrix.python }}
      - run: ./run check
        if: runner.os == 'Linux' && matrix.python == '3.11'
      - run: ./run test
        env:
          # Offscreen, Qt finds no fonts on Windows unless it is told where they are.
          QT_QPA_FONTDIR: ${{ runner.os == 'Windows' && 'C:\Windows\Fonts' || '' }}

  oldest:
    runs-on: ubuntu-latest
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v6
      - uses: astral-sh/setup-uv@v7
      - run: ./run oldest

  bundle:
    strategy:
      fail-fast: false
      matrix:
        os: [windows-latest, macos-latest, macos-26-intel]
        container: [""]
        include:
          # A Linux bundle runs only where the C library is at least as new as the builder's.
          - os: ubuntu-latest
            container: ubuntu:22.04
    runs-on: ${{ matrix.os }}
    container: ${{ matrix.container }}
    timeout-minutes: 30
    steps:
      - name: Install what the container lacks
        if: matrix.container
        run: |
          apt-get update
          DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends ca-certificates git xvfb xauth
          # The runner's own Pythons need its newer C library. With no cache, the next steps fetch one that fits.
          echo AGENT_TOOLSDIRECTORY=/opt/python >>"$GITHUB_ENV"
      - run: git config --global core.autocrlf false
      - uses: actions/checkout@v6
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - uses: astral-sh/setup-uv@v7
      - name: Build and self-test on an X display
        if: runner.os == 'Linux'
        run: xvfb-run --auto-servernum ./run bundle
      - name: Build and self-test
        if: runner.os != 'Linux'
        run: ./run bundle
      - uses: actions/upload-artifact@v5
        with:
          name: bundle-${{ runner.os }}-${{ runner.arch }}
          path: dist/perceptron-lab-*
          if-no-files-found: error
          compression-level: 0

  release:
    if: github.ref_type == 'tag'
    needs: [test, oldest, bundle]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    env:
      GH_TOKEN: ${{ github.token }}
      GH_REPO: ${{ github.repository }}
      TAG: ${{ github.ref_name }}
    steps:
      - uses: actions/download-artifact@v6
        with:
          pattern: bundle-*
          merge-multiple: true
      - name: Attach the archives
        run: |
          gh release view "$TAG" || gh release create "$TAG" --verify-tag --generate-notes
          gh release upload "$TAG" perceptron-lab-* --clobber
