# Publishes kireport's page, with the boards, from the default branch. This file belongs in .github/workflows/.
# In the repository's settings, set the source of Pages to "GitHub Actions".
name: Leaderboard

on:
  push:
  workflow_dispatch:

permissions:
  contents: read

jobs:
  kireport:
    # Only what was reviewed and merged is published. kireport reads records, and runs none of their code.
    if: github.ref == format('refs/heads/{0}', github.event.repository.default_branch)
    runs-on: ubuntu-24.04
    timeout-minutes: 10
    outputs:
      made: ${{ steps.page.outputs.made }}
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - name: Get kitools
        working-directory: ${{ runner.temp }}
        env:
          RELEASE: https://github.com/OWNER/kitools/releases/download/v0.3.0
          PACKAGE: kitools-0.3.0-linux-x86_64
        run: |
          curl -fsSL --retry 3 --remote-name-all "$RELEASE/$PACKAGE.tar.gz" "$RELEASE/$PACKAGE.tar.gz.sha256"
          sha256sum --check "$PACKAGE.tar.gz.sha256"
          tar -xzf "$PACKAGE.tar.gz"
          echo "$PWD/$PACKAGE/bin" >> "$GITHUB_PATH"
      - name: Make the page
        id: page
        run: |
          status=0
          kireport . --format html --output "$RUNNER_TEMP/site/index.html" 2> "$RUNNER_TEMP/errors" || status=$?
          cat "$RUNNER_TEMP/errors" >&2
          # A new repository has nothing to publish yet.
          if grep -q '^kireport: error: found no records in ' "$RUNNER_TEMP/errors"; then exit 0; fi
          if [[ $status == 0 ]]; then echo made=true >> "$GITHUB_OUTPUT"; fi
          exit "$status"
      - uses: actions/upload-pages-artifact@v4
        if: steps.page.outputs.made == 'true'
        with:
          path: ${{ runner.temp }}/site

  publish:
    needs: kireport
    if: needs.kireport.outputs.made == 'true'
    runs-on: ubuntu-24.04
    timeout-minutes: 10
    concurrency: leaderboard
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - uses: actions/deploy-pages@v4
        id: deployment
