# Each night, measures the merged records that most need it, on a GPU machine that has kitools installed, and
# signs the verdicts. A second job opens a pull request with them.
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
    environment: nightly-signing
    outputs:
      signed: ${{ steps.rerun.outputs.signed }}
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      # Without a working card every run would be refused, which looks like a night with nothing to do.
      - name: Check the card
        run: kiverify --selftest
      # The private key is then in no file, and in no variable of the step that runs the records' code.
      - name: Give the key to an agent
        env:
          SIGNING_KEY: ${{ secrets.RERUN_SIGNING_KEY }}
        run: |
          eval "$(ssh-agent -s -a "$RUNNER_TEMP/agent")"
          echo "SIGNING_AGENT_PID=$SSH_AGENT_PID" >> "$GITHUB_ENV"
          printf '%s\n' "$SIGNING_KEY" | ssh-add -q -
          ssh-add -L > "$RUNNER_TEMP/key.pub"
      - name: Rerun what is due
        id: rerun
        env:
          # The folders of this runner that hold code which is not among the records, one a line.
          SOURCES: ${{ vars.BENCHMARK_SOURCES }}
        run: |
          sources=(--source records)
          while IFS= read -r folder; do
            if [[ -n $folder ]]; then sources+=(--source "$folder"); fi
          done <<< "${SOURCES//$'\r'/}"
          # Git keeps no empty folder.
          mkdir -p records
          # This folder is new and outside the checkout, so it holds nothing of a contributor's.
          mkdir "$RUNNER_TEMP/reruns"

          status=0
          SSH_AUTH_SOCK=$RUNNER_TEMP/agent kiverify records "${sources[@]}" --rerun --due 20 --budget 7200 \
            --out "$RUNNER_TEMP/reruns" --sign "$RUNNER_TEMP/key.pub" 2> "$RUNNER_TEMP/errors" || status=$?
          cat "$RUNNER_TEMP/errors" >&2
          if [[ $status == 2 ]] && grep -qE '^kiverify: error: found no (runs|records) in ' "$RUNNER_TEMP/errors"; then
            status=0
          fi
          case $status in
            0) ;;
            1) echo "::warning::Some runs were not reproduced." ;;
            3) echo "::warning::Some reruns were inconclusive." ;;
            4) echo "::warning::Some runs could not be rerun here." ;;
            *) exit "$status" ;;
          esac
          if compgen -G "$RUNNER_TEMP/reruns/*/verification.json.sig" > /dev/null; then
            echo signed=true >> "$GITHUB_OUTPUT"
          fi
      - name: Stop the agent
        if: always()
        run: |
          if [[ -n $SIGNING_AGENT_PID ]]; then kill "$SIGNING_AGENT_PID"; fi
      - uses: actions/upload-artifact@v7
        if: ${{ !cancelled() }}
        with:
          name: reruns
          path: ${{ runner.temp }}/reruns
          if-no-files-found: ignore

  # This job runs on another machine, so the measured code never meets the token.
  propose:
    needs: kiverify
    if: needs.kiverify.outputs.signed == 'true'
    runs-on: ubuntu-latest
    environment: nightly-proposing
    steps:
      - uses: actions/checkout@v7
        with:
          # GitHub does not start the gate by itself for a pull request that is opened with GITHUB_TOKEN.
          token: ${{ secrets.RERUN_PULL_REQUEST_TOKEN }}
      - uses: actions/download-artifact@v8
        with:
          name: reruns
          path: ${{ runner.temp }}/reruns
      - name: Open a pull request
        env:
          GH_TOKEN: ${{ secrets.RERUN_PULL_REQUEST_TOKEN }}
        run: |
          for signature in "$RUNNER_TEMP"/reruns/*/verification.json.sig; do
            evidence=$(dirname "$signature")
            folder=records/reruns/$GITHUB_RUN_ID/$(basename "$evidence")
            mkdir -p "$folder"
            cp "$evidence"/{verification.json,verification.json.sig,samples.json} "$folder"
          done
          git switch --create "reruns-$GITHUB_RUN_ID"
          git add "records/reruns/$GITHUB_RUN_ID"
          git -c user.name="Nightly rerun" -c user.email=nightly-rerun@example.invalid \
            commit --message "Add the reruns of $(date -u +%F)"
          git push --set-upstream origin HEAD
          gh pr create --fill
