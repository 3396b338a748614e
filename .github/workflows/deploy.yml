# Deploys the stacks in order, under the policy pack. A stack waits for its environment's approval, if it has one.
# A stack that is not in the repository variable AKS_STACKS is skipped. See docs/pipelines.md.
name: Deploy

on:
  push:
    branches: [main]
  workflow_dispatch:

permissions: {}

jobs:
  dev:
    if: ${{ !failure() && !cancelled() && contains(fromJSON(vars.AKS_STACKS || '[]'), 'dev') }}
    permissions:
      contents: read
      id-token: write
    uses: ./.github/workflows/pulumi.yml
    with:
      stack: dev
      command: up
    secrets:
      PULUMI_CONFIG_PASSPHRASE: ${{ secrets.PULUMI_CONFIG_PASSPHRASE }}

  staging:
    needs: [dev]
    if: ${{ !failure() && !cancelled() && !contains(needs.*.result, 'cancelled') && contains(fromJSON(vars.AKS_STACKS || '[]'), 'staging') }}
    permissions:
      contents: read
      id-token: write
    uses: ./.github/workflows/pulumi.yml
    with:
      stack: staging
      command: up
    secrets:
      PULUMI_CONFIG_PASSPHRASE: ${{ secrets.PULUMI_CONFIG_PASSPHRASE }}

  prod:
    needs: [dev, staging]
    if: ${{ !failure() && !cancelled() && !contains(needs.*.result, 'cancelled') && contains(fromJSON(vars.AKS_STACKS || '[]'), 'prod') }}
    permissions:
      contents: read
      id-token: write
    uses: ./.github/workflows/pulumi.yml
    with:
      stack: prod
      command: up
    secrets:
      PULUMI_CONFIG_PASSPHRASE: ${{ secrets.PULUMI_CONFIG_PASSPHRASE }}
