name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  check:
    runs-on: ubuntu-latest
    # The versions of the libraries and linters that kitools is tested with.
    container: debian:12
    timeout-minutes: 60
    steps:
      - name: Install git, ruff and the CUDA Toolkit that a release is built with
        run: |
          sed -i 's/^Components: main$/Components: main contrib non-free non-free-firmware/' /etc/apt/sources.list.d/debian.sources
          apt-get update -qq
          apt-get install -y -qq --no-install-recommends ca-certificates git pipx nvidia-cuda-toolkit
          PIPX_BIN_DIR=/usr/local/bin pipx install ruff
          git config --global --add safe.directory "$GITHUB_WORKSPACE"
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - run: ./dev test
      - name: Check that kiverify was built
        run: build/bin/kiverify --version
      - run: ./dev sanitize
      - run: ./dev lint
