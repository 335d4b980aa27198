# Plays the agent's latest release each night, and fails if any outcome differs from the committed baseline.
# Copy it to .github/workflows/, fill in the values under `env`, and commit a first baseline:
#   lab run SCENARIO... --agent claude-code@latest --sandbox docker --baseline lab-baseline.yaml --update-baseline
name: Latest agent

on:
  schedule:
    - cron: "17 3 * * *"
  workflow_dispatch:

permissions:
  contents: read

env:
  LAB_SOURCE: git+https://example.com/OWNER/compaction-lab.git@COMMIT
  AGENT: claude-code
  PACKAGE: "@anthropic-ai/claude-code"  # the agent's npm package
  SCENARIOS: killed-batch piped-kill outside-kill tool-timeout

jobs:
  latest:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false

      - name: Name the cache after the latest release
        id: release
        run: |
          version=$(npm view "$PACKAGE" version)
          echo "version=$version" >> "$GITHUB_OUTPUT"

      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"

      - uses: actions/cache@v4
        with:
          path: |
            ~/.cache/pip
            ~/.cache/compaction-lab/agents
          key: lab-${{ runner.arch }}-${{ env.AGENT }}-${{ steps.release.outputs.version }}-nightly

      - run: pip install "$LAB_SOURCE"

      - name: Play the scenarios
        run: |
          read -ra scenarios <<< "$SCENARIOS"
          lab run "${scenarios[@]}" --agent "$AGENT@latest" --sandbox docker \
            --baseline lab-baseline.yaml --junit junit.xml --markdown "$GITHUB_STEP_SUMMARY"

      # Not the records: they hold the vendor's system prompt.
      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() }}
        with:
          name: junit
          path: junit.xml
