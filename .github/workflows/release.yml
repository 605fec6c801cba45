name: Release

on:
  push:
    tags: ["v[0-9]+.[0-9]+.[0-9]+"]

permissions:
  contents: read

jobs:
  packages:
    runs-on: ubuntu-latest
    # The oldest C and C++ runtimes that the packages run on are those of this image.
    container: debian:12
    timeout-minutes: 60
    steps:
      - name: Install git, the packaging tools and the CUDA Toolkit
        run: |
          sed -i 's/^Components: main$/Components: main contrib non-free non-free-firmware/' /etc/apt/sources.list.d/debian.sources
          apt-get update -qq
          apt-get install -y -qq --no-install-recommends ca-certificates git dpkg-dev file nvidia-cuda-toolkit
          git config --global --add safe.directory "$GITHUB_WORKSPACE"
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - run: ./dev test
      - name: Check that the tag is the version
        run: test "$(build/bin/kilint --version)" = "kilint ${GITHUB_REF_NAME#v}"
      - run: cpack --config build/CPackConfig.cmake -B build/packages
      - uses: actions/upload-artifact@v4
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
      - uses: actions/download-artifact@v4
        with:
          name: packages
      - name: Publish the release
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: gh release create "$GITHUB_REF_NAME" --verify-tag --generate-notes ./kitools*
