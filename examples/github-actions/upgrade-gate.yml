# Fails a pull request that moves the agent's pin to a release that hides more than the last.
# Copy it to .github/workflows/, and fill in the four values under `env`.
name: Agent upgrade

on:
  pull_request:
    paths: [.agent-version]  # the same file as PIN

permissions:
  contents: read

env:
  LAB_SOURCE: git+https://example.com/OWNER/compaction-lab.git@COMMIT
  AGENT: claude-code
  PIN: .agent-version  # holds one release, such as 2.1.68
  SCENARIOS: killed-batch piped-kill outside-kill tool-timeout

jobs:
  compare:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v5
        with:
          fetch-depth: 2  # the merge, and the base branch as its first parent
          persist-credentials: false

      - name: Read the old pin and the new one
        id: pins
        run: |
          new=$(tr -d '[:space:]' < "$PIN")
          old=$new  # a pull request that adds the pin has no old one
          if git cat-file -e "HEAD^1:$PIN"; then
            old=$(git show "HEAD^1:$PIN" | tr -d '[:space:]')
          fi
          printf 'old=%s\nnew=%s\n' "$old" "$new" >> "$GITHUB_OUTPUT"

      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"

      - uses: actions/cache@v4
        with:
          path: |
            ~/.cache/pip
            ~/.cache/compaction-lab/agents
          key: lab-${{ runner.arch }}-${{ env.AGENT }}-${{ steps.pins.outputs.old }}-${{ steps.pins.outputs.new }}
          restore-keys: lab-${{ runner.arch }}-${{ env.AGENT }}-${{ steps.pins.outputs.old }}-

      - run: pip install "$LAB_SOURCE"

      - name: Compare the releases
        if: steps.pins.outputs.old != steps.pins.outputs.new
        env:
          OLD: ${{ steps.pins.outputs.old }}
          NEW: ${{ steps.pins.outputs.new }}
        run: |
          read -ra scenarios <<< "$SCENARIOS"
          lab compare "${scenarios[@]}" --agent "$AGENT@$OLD" --agent "$AGENT@$NEW" --sandbox docker \
            --fail-on worse --markdown "$GITHUB_STEP_SUMMARY"
