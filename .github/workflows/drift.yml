# Fails when a stack's resources have been changed outside Pulumi. It changes nothing, the state included.
# It is skipped until the repository variable AKS_STACKS is set. See docs/pipelines.md.
name: Drift

on:
  schedule:
    - cron: "17 5 * * 1-5"
  workflow_dispatch:

permissions: {}

jobs:
  drift:
    if: fromJSON(vars.AKS_STACKS || '[]')[0]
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
      command: drift
    secrets:
      PULUMI_CONFIG_PASSPHRASE: ${{ secrets.PULUMI_CONFIG_PASSPHRASE }}
