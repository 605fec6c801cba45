name: Test tools
description: >-
  Installs what the tests need beyond Debian's packages, since under CI a test may not be skipped for the lack of it.
  With micromamba at hand, ./dev also installs actionlint, ruff and biome.

runs:
  using: composite
  steps:
    - uses: mamba-org/setup-micromamba@v3
      with:
        micromamba-binary-path: /usr/local/bin/micromamba
        init-shell: none
        generate-run-shell: false
    - name: Install PyTorch, Triton and nvml.h
      shell: bash
      run: |
        KITOOLS_PYTHON=$(.ci/install-torch)
        KITOOLS_TRITON=$(.ci/install-triton)
        KITOOLS_NVML_INCLUDE=$(.ci/install-nvml)
        for name in KITOOLS_PYTHON KITOOLS_TRITON KITOOLS_NVML_INCLUDE; do
          echo "$name=${!name}" >> "$GITHUB_ENV"
        done
