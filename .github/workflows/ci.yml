name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  checks:
    runs-on: ubuntu-24.04
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v7
        with:
          python-version: "3.11"
      - uses: actions/setup-node@v6
        with:
          node-version: 22
      - uses: mamba-org/setup-micromamba@v3 # for emscripten
      - run: .ci/run
        env:
          UNSHUFFLE_BROWSER: google-chrome

  platforms:
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    container:
      image: node:22-bookworm # Debian 12, whose Wine and browsers the checks are written for
      # For network namespaces, for the browsers, and to reap the processes that tests orphan.
      options: --privileged --shm-size=2g --init
    steps:
      - run: apt-get update -qq && apt-get install -y -qq python3-venv
      - uses: actions/checkout@v7
      - uses: mamba-org/setup-micromamba@v3
      - run: .ci/platforms

  # The README's test command on the systems themselves, with their own compilers.
  tests:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-24.04-arm, macos-26, windows-2025]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v7
        with:
          python-version: "3.11"
      - uses: actions/setup-node@v6
        with:
          node-version: 22
      - if: runner.os != 'Windows'
        run: ./test
      # The runner also has MinGW, which the set-up would take in place of MSVC.
      - if: runner.os == 'Windows'
        shell: pwsh
        run: |
          $env:PATH = $env:PATH.Split(";").Where({ -not (Test-Path "$_\g++.exe") }) -join ";"
          .\test.cmd

  # pyproject.toml has cibuildwheel's settings, and how it tests each wheel.
  wheels:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-24.04, ubuntu-24.04-arm, macos-26, macos-26-intel, windows-2025]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v7
        with:
          python-version: "3.11"
      - uses: actions/setup-node@v6
        with:
          node-version: 22
      - run: npm ci --omit=dev --ignore-scripts && npm run build
        working-directory: web
        env:
          PYTHON: python
      - run: python -m pip install "cibuildwheel==4.*"
      - run: python -m cibuildwheel --output-dir dist
      - uses: actions/upload-artifact@v7
        with:
          name: wheel-${{ matrix.os }}
          path: dist/*.whl
          if-no-files-found: error
