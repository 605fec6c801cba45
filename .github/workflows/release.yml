name: Release

on:
  push:
    tags: ["v[0-9]+.[0-9]+.[0-9]+"]

permissions:
  contents: read

jobs:
  packages:
    runs-on: ubuntu-latest
    # What is built on this image needs no newer runtimes than Ubuntu 22.04 has, and a test holds it to that.
    container: debian:12
    timeout-minutes: 90
    steps:
      - name: Install git, the packaging tools and the CUDA Toolkit
        run: |
          sed -i 's/^Components: main$/Components: main contrib non-free non-free-firmware/' /etc/apt/sources.list.d/debian.sources
          apt-get update -qq
          apt-get install -y -qq --no-install-recommends ca-certificates git dpkg-dev file python3-venv nvidia-cuda-toolkit
          git config --global --add safe.directory "$GITHUB_WORKSPACE"
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: ./.github/actions/test-tools
      - name: Install the tools that build a wheel
        run: |
          python3 -m venv /opt/wheel
          /opt/wheel/bin/pip install scikit-build-core wheel
      - run: KITOOLS_WHEEL_PYTHON=/opt/wheel/bin/python ./dev test
      - name: Check that the tag is the version
        run: test "$(build/bin/kilint --version)" = "kilint ${GITHUB_REF_NAME#v}"
      - run: cpack --config build/CPackConfig.cmake -B build/packages
      - name: Build the wheel
        run: |
          CMAKE_INCLUDE_PATH=$PWD/build/valijson/usr/include /opt/wheel/bin/pip wheel --no-build-isolation --wheel-dir build/packages .
          /opt/wheel/bin/wheel tags --remove --platform-tag "manylinux_2_35_$(uname -m)" build/packages/*.whl
      - uses: actions/upload-artifact@v7
        with:
          name: packages
          path: build/packages/kitools*
          if-no-files-found: error

  publish:
    needs: packages
    runs-on: ubuntu-latest
    timeout-minutes: 10
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          name: packages
      - name: Publish the release
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: gh release create "$GITHUB_REF_NAME" --verify-tag --generate-notes ./kitools*
