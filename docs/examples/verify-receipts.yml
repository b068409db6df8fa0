# Fails a pull request unless a munjigi receipt covers each of its commits.
# Copy it to .github/workflows/, and set two repository variables: MUNJIGI_GIT, the address of
# munjigi's source, and MUNJIGI_REV, the full id of the commit to install.
name: Receipts

# Never pull_request_target, which would put secrets within reach of the pull request's commands.
on: pull_request

permissions:
  contents: read

jobs:
  verify:
    runs-on: ubuntu-24.04
    timeout-minutes: 30
    steps:
      - id: cache
        uses: actions/cache@v5
        with:
          path: ~/.cargo/bin/munjigi
          key: munjigi-${{ runner.os }}-${{ runner.arch }}-${{ vars.MUNJIGI_REV }}

      # Before the checkout, so that the pull request's files have no say in the build.
      - name: Install munjigi
        if: steps.cache.outputs.cache-hit != 'true'
        env:
          MUNJIGI_GIT: ${{ vars.MUNJIGI_GIT }}
          MUNJIGI_REV: ${{ vars.MUNJIGI_REV }}
        run: |
          cargo install --locked munjigi \
            --git "${MUNJIGI_GIT:?set this repository variable}" \
            --rev "${MUNJIGI_REV:?set this repository variable}"

      - uses: actions/checkout@v6
        with:
          # By default it would be a merge that GitHub makes, which has no receipt.
          ref: ${{ github.event.pull_request.head.sha }}
          fetch-depth: 0
          persist-credentials: false

      - name: Verify each change, newest first
        shell: bash
        env:
          # "true" also runs each receipt's set-up and checks: commands that the author chose.
          RERUN: "false"
        run: |
          base=refs/remotes/origin/$GITHUB_BASE_REF
          commit=$(git rev-parse HEAD)
          git rev-parse --verify "$base" >/dev/null
          until git merge-base --is-ancestor "$commit" "$base"; do
            read -r first second more <<<"$(git log -1 --format=%P "$commit")"
            if [ -n "$second" ] && [ -z "$more" ] && git merge-base --is-ancestor "$second" "$base" &&
              ! munjigi verify "$commit" >/dev/null 2>&1; then
              # A merge of the base branch needs no receipt if git makes the same one by itself.
              if ! tree=$(git merge-tree --write-tree "$first" "$second") ||
                [ "$tree" != "$(git rev-parse "$commit^{tree}")" ]; then
                echo "::error::The merge $commit has changes of its own, which no receipt covers."
                exit 1
              fi
              commit=$first
              continue
            fi
            if [ "$RERUN" = true ]; then
              munjigi verify "$commit" --rerun
            else
              munjigi verify "$commit"
            fi
            # A receipt covers every commit down to its base.
            commit=$(munjigi verify "$commit" --json | jq -er .receipt.base)
          done
          echo "Every commit is accounted for."
