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
    timeout-minutes: 40
    steps:
      - name: Install git and ruff
        run: |
          apt-get update -qq
          apt-get install -y -qq --no-install-recommends ca-certificates git pipx
          PIPX_BIN_DIR=/usr/local/bin pipx install ruff
          git config --global --add safe.directory "$GITHUB_WORKSPACE"
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - run: ./dev test
      - run: ./dev sanitize
      - run: ./dev lint
