# Each night, measures the merged records that most need it, on a GPU machine that has kitools installed. A
# second job signs the verdicts and opens a pull request with them.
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
      - name: Rerun what is due
        env:
          # The checkout of the benchmarks' source on this runner.
          SOURCE: ${{ vars.BENCHMARK_SOURCE }}
        run: |
          status=0
          kiverify records --source "$SOURCE" --rerun --due 20 --budget 7200 \
            --out "$RUNNER_TEMP/reruns" || status=$?
          case $status in
            1) echo "::warning::Some runs were not reproduced." ;;
            3) echo "::warning::Some reruns were inconclusive." ;;
            *) exit "$status" ;;
          esac
      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() }}
        with:
          name: reruns
          path: ${{ runner.temp }}/reruns

  # This job runs on another machine, so the measured code never meets the key or the token. Keep both secrets
  # in an environment that only the default branch may use.
  sign:
    needs: kiverify
    if: ${{ !cancelled() }}
    runs-on: ubuntu-latest
    environment: nightly-signing
    steps:
      - uses: actions/checkout@v4
        with:
          # GitHub does not start the gate by itself for a pull request that is opened with GITHUB_TOKEN.
          token: ${{ secrets.RERUN_PULL_REQUEST_TOKEN }}
      - uses: actions/download-artifact@v4
        with:
          name: reruns
          path: ${{ runner.temp }}/reruns
      - name: Sign the verifications
        env:
          SIGNING_KEY: ${{ secrets.RERUN_SIGNING_KEY }}
        run: |
          (umask 077 && printf '%s\n' "$SIGNING_KEY" > "$RUNNER_TEMP/key")
          shopt -s nullglob
          for file in "$RUNNER_TEMP"/reruns/*/verification.json; do
            folder=records/reruns/$GITHUB_RUN_ID/$(basename "$(dirname "$file")")
            mkdir -p "$folder"
            cp "$file" "$(dirname "$file")/samples.json" "$folder"
            ssh-keygen -Y sign -f "$RUNNER_TEMP/key" -n kitools "$folder/verification.json"
          done
      - name: Open a pull request
        env:
          GH_TOKEN: ${{ secrets.RERUN_PULL_REQUEST_TOKEN }}
        run: |
          git add records
          if git diff --cached --quiet; then exit 0; fi
          git switch --create "reruns-$GITHUB_RUN_ID"
          git -c user.name="Nightly rerun" -c user.email=nightly-rerun@example.invalid \
            commit --message "Add the reruns of $(date -u +%F)"
          git push --set-upstream origin HEAD
          gh pr create --fill
