# A record is judged with all that it names, and a commit that only deletes a file can break one. So the hooks
# take no file names, and always run. They name no stage, as no one spelling suits pre-commit 3.0 and 4.
- id: kilint
  name: kilint
  description: Checks the benchmark records that git tracks. On first use it downloads the release's kilint, or else builds one.
  language: script
  entry: integrations/pre-commit-hook own
  pass_filenames: false
  always_run: true

- id: kilint-system
  name: kilint
  description: Checks the benchmark records that git tracks, with the kilint that is installed.
  language: script
  entry: integrations/pre-commit-hook system
  pass_filenames: false
  always_run: true
