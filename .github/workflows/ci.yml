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
    timeout-minutes: 150
    steps:
      - name: Install git and the CUDA Toolkit that a release is built with
        run: |
          sed -i 's/^Components: main$/Components: main contrib non-free non-free-firmware/' /etc/apt/sources.list.d/debian.sources
          apt-get update -qq
          apt-get install -y -qq --no-install-recommends ca-certificates git nvidia-cuda-toolkit
          git config --global --add safe.directory "$GITHUB_WORKSPACE"
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: ./.github/actions/test-tools
      - run: KITOOLS_SLOW_TESTS=1 ./dev test
      - run: ./dev sanitize
      - run: ./dev lint

  systems:
    strategy:
      fail-fast: false
      matrix:
        image: ["ubuntu:22.04", "ubuntu:24.04", "debian:13", "fedora:latest"]
    runs-on: ubuntu-latest
    container: ${{ matrix.image }}
    timeout-minutes: 60
    steps:
      - name: Install git, and on Fedora all that ./dev installs elsewhere
        run: |
          if command -v dnf; then
            dnf install -y git gcc-c++ cmake ninja-build boost-devel cli11-devel libcsv-devel expected-devel fmt-devel \
              libseccomp-devel openssl-devel libyaml-devel libzstd-devel rapidjson-devel valijson-devel gtest-devel \
              gmock-devel python3 zstd openssh-clients pre-commit which diffutils
          else
            apt-get update -qq
            apt-get install -y -qq --no-install-recommends ca-certificates git
          fi
          git config --global --add safe.directory "$GITHUB_WORKSPACE"
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      # The tests need Python 3.11, and Ubuntu 22.04 has 3.10.
      - if: matrix.image == 'ubuntu:22.04'
        uses: actions/setup-python@v7
        with:
          python-version: "3.12"
      # A newer compiler's new warnings are no failure, and neither is a test that this system must skip.
      - run: CI=OFF KITOOLS_SLOW_TESTS=1 ./dev test

  macos:
    runs-on: macos-latest
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - run: brew install ninja boost cli11 libcsv fmt openssl@3 libyaml zstd rapidjson tl-expected valijson googletest pre-commit flock
      # The other tests use GNU's tools, Debian's packaging or Linux's limits.
      - run: CI=OFF KITOOLS_SLOW_TESTS=1 ./dev test -R '^[A-Z]|^sources|repository.(base|change|hook|hook_build|standings|tracked)$'
