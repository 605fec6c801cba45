name: kilint
description: Checks the GPU benchmark records of a repository, and what a pull request does to them.

inputs:
  paths:
    description: The files and directories to check, one a line.
    default: .
  base:
    description: >-
      The revision to compare with. "auto" takes the target of a pull request, the commit before a push to the
      default branch, and the default branch for any other push. "none" checks the records as they stand.
    default: auto
  strict:
    description: Whether warnings fail the check too, "true" or "false".
    default: "false"
  args:
    description: More arguments for kilint, one a line.
    default: ""
  sarif-file:
    description: Where to write the findings as SARIF, if anywhere.
    default: ""
  working-directory:
    description: Where kilint runs, and so where it starts to look for .kilint.yaml.
    default: .
  release:
    description: >-
      The release to download, such as v0.3.0. By default it is the one whose tag or commit the action is pinned to.
      Where there is none, kilint is built from the action's sources.
    default: ""
  kilint:
    description: An installed kilint to use, in place of a download or a build.
    default: ""

runs:
  using: composite
  steps:
    - name: Check the records
      shell: bash
      working-directory: ${{ inputs.working-directory }}
      # Inputs go through the environment, so that no text of theirs is ever run.
      env:
        KILINT_PATHS: ${{ inputs.paths }}
        KILINT_BASE: ${{ inputs.base }}
        KILINT_STRICT: ${{ inputs.strict }}
        KILINT_ARGS: ${{ inputs.args }}
        KILINT_SARIF_FILE: ${{ inputs.sarif-file }}
        KILINT_RELEASE: ${{ inputs.release }}
        KILINT_PROGRAM: ${{ inputs.kilint }}
        KILINT_ACTION_REF: ${{ github.action_ref }}
        KILINT_ACTION_REPOSITORY: ${{ github.action_repository }}
        KILINT_DEFAULT_BRANCH: ${{ github.event.repository.default_branch }}
        KILINT_BEFORE: ${{ github.event.merge_group.base_sha || github.event.before }}
      run: '"$GITHUB_ACTION_PATH/integrations/action"'
