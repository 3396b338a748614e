# Previews each stack against Azure, under the policy pack, as a read-only identity.
# It is skipped on forks, and until the repository variable AKS_STACKS is set. See docs/pipelines.md.
name: Preview

on: pull_request

permissions: {}

jobs:
  preview:
    if: fromJSON(vars.AKS_STACKS || '[]')[0] && github.event.pull_request.head.repo.full_name == github.repository
    strategy:
      fail-fast: false
      matrix:
        stack: ${{ fromJSON(vars.AKS_STACKS || '["none"]') }}
    permissions:
      contents: read
      id-token: write
    uses: ./.github/workflows/pulumi.yml
    with:
      stack: ${{ matrix.stack }}
      command: preview
    secrets:
      PULUMI_CONFIG_PASSPHRASE: ${{ secrets.PULUMI_CONFIG_PASSPHRASE }}
