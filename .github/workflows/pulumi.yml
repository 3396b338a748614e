# Runs Pulumi on one stack, for the other workflows. It signs in by OIDC, so no Azure credential is stored.
# See docs/pipelines.md.
name: Pulumi

on:
  workflow_call:
    inputs:
      stack:
        type: string
        required: true
      command:
        description: preview, up or drift
        type: string
        required: true
    secrets:
      PULUMI_CONFIG_PASSPHRASE:
        description: For a stack whose secrets are encrypted with a passphrase.
        required: false

permissions: {}

jobs:
  pulumi:
    name: ${{ inputs.command }} ${{ inputs.stack }}
    # It must be able to reach the API server.
    runs-on: ${{ vars.AKS_RUNNER || 'ubuntu-latest' }}
    timeout-minutes: 240
    # Azure trusts the deploying identity only in the first of these, which is where approvals are set.
    environment: ${{ inputs.command == 'up' && inputs.stack || format('{0}-preview', inputs.stack) }}
    # Updates of a stack queue up. One that was cancelled half-way would leave the state locked.
    concurrency:
      group: pulumi-${{ inputs.command }}-${{ inputs.stack }}-${{ inputs.command == 'preview' && github.ref || 'all' }}
      cancel-in-progress: ${{ inputs.command == 'preview' }}
    permissions:
      contents: read
      id-token: write
    env:
      # For azure-native.
      ARM_USE_OIDC: "true"
      ARM_CLIENT_ID: ${{ vars.AZURE_CLIENT_ID }}
      ARM_TENANT_ID: ${{ vars.AZURE_TENANT_ID }}
      ARM_SUBSCRIPTION_ID: ${{ vars.AZURE_SUBSCRIPTION_ID }}
      # For kubelogin. Both ask GitHub for a new token whenever they need one.
      AAD_LOGIN_METHOD: workloadidentity
      AZURE_CLIENT_ID: ${{ vars.AZURE_CLIENT_ID }}
      AZURE_TENANT_ID: ${{ vars.AZURE_TENANT_ID }}
    steps:
      - name: Check the environment's variables
        run: ': "${ARM_CLIENT_ID:?Set AZURE_CLIENT_ID}" "${ARM_TENANT_ID:?Set AZURE_TENANT_ID}" "${ARM_SUBSCRIPTION_ID:?Set AZURE_SUBSCRIPTION_ID}"'
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-node@v5
        with:
          node-version: 24
          package-manager-cache: false
      - run: npm ci --ignore-scripts && npm run build --if-present
      - uses: azure/use-kubelogin@v1
        with:
          kubelogin-version: v0.2.19
      - uses: pulumi/actions@v7
      - name: Sign in to Pulumi Cloud
        if: vars.PULUMI_BACKEND_URL == ''
        uses: pulumi/auth-actions@v1
        with:
          organization: ${{ vars.PULUMI_ORGANIZATION }}
          requested-token-type: urn:pulumi:token-type:access_token:${{ vars.PULUMI_TEAM && 'team' || 'organization' }}
          scope: ${{ vars.PULUMI_TEAM && format('team:{0}', vars.PULUMI_TEAM) || '' }}
          token-expiration: 14400
      # The engine reaches blob storage and Key Vault with a token from a file. GitHub's last minutes, so it is renewed.
      - name: Sign in to the state's storage account
        if: vars.PULUMI_BACKEND_URL != ''
        shell: bash
        env:
          BACKEND: ${{ vars.PULUMI_BACKEND_URL }}
        run: |
          token="$RUNNER_TEMP/azure-token"
          renew() {
            curl -sSf -H "Authorization: Bearer $ACTIONS_ID_TOKEN_REQUEST_TOKEN" \
              "$ACTIONS_ID_TOKEN_REQUEST_URL&audience=api://AzureADTokenExchange" |
              jq -j .value > "$token.new" && mv "$token.new" "$token"
          }
          umask 077
          renew
          while sleep 120; do renew || true; done > /dev/null 2>&1 &
          printf 'AZURE_FEDERATED_TOKEN_FILE=%s\nPULUMI_BACKEND_URL=%s\n' "$token" "$BACKEND" >> "$GITHUB_ENV"
      - name: Run
        env:
          COMMAND: ${{ inputs.command }}
          STACK: ${{ inputs.stack }}
          PULUMI_ORGANIZATION: ${{ vars.PULUMI_BACKEND_URL == '' && vars.PULUMI_ORGANIZATION || '' }}
          PULUMI_CONFIG_PASSPHRASE: ${{ secrets.PULUMI_CONFIG_PASSPHRASE }}
        run: bash .github/scripts/pulumi.sh "$COMMAND" "$STACK"
