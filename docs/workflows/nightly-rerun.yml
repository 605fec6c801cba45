# Measures a sample of the merged records again, each night, on a GPU machine that has kitools installed.
#
# A rerun executes the records' code. The only trigger is the schedule, which always runs the default branch,
# so nothing runs here before it was reviewed and merged. Do not add a trigger that a pull request can set off.
name: Nightly rerun

on:
  schedule:
    - cron: "17 2 * * *"

permissions:
  contents: read

concurrency: nightly-rerun

jobs:
  kiverify:
    runs-on: [self-hosted, linux, x64]
    timeout-minutes: 180
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - name: Rerun a sample
        env:
          # The checkout of the benchmarks' source on this runner.
          SOURCE: ${{ vars.BENCHMARK_SOURCE }}
        run: |
          status=0
          kiverify records --source "$SOURCE" --rerun --sample 20 --seed "$GITHUB_RUN_NUMBER" \
            --budget 7200 --out "$RUNNER_TEMP/reruns" || status=$?
          if [ "$status" -eq 3 ]; then
            echo "::warning::Some reruns were inconclusive."
            status=0
          fi
          exit "$status"
      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() }}
        with:
          name: reruns
          path: ${{ runner.temp }}/reruns
