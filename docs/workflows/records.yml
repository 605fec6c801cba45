# The gate. This file belongs in .github/workflows/, and its job should be a required check.
name: Records

on:
  pull_request:
  merge_group:
  push:
    branches: [main]

permissions:
  contents: read

jobs:
  kilint:
    # A hosted runner, because anyone can open a pull request. kilint reads records, and runs none of their code.
    runs-on: ubuntu-24.04
    timeout-minutes: 10
    steps:
      - uses: actions/checkout@v7
        with:
          # The gate compares with the merge base, so it needs the history.
          fetch-depth: 0
          persist-credentials: false
      - uses: OWNER/kitools@v0.3.0
