#!/usr/bin/env bash
# pulumi.sh preview|up|drift STACK
set -euo pipefail
# shellcheck source-path=SCRIPTDIR
source "$(dirname "$0")/policy.sh"
stack=(--stack "${PULUMI_ORGANIZATION:+$PULUMI_ORGANIZATION/}$2" --non-interactive)
policies=(--policy-pack "$POLICY_PACK" --policy-pack-config "$(policy_config "$2")")

case $1 in
  preview) pulumi preview "${stack[@]}" "${policies[@]}" --diff ;;
  up) pulumi up "${stack[@]}" "${policies[@]}" --yes ;;
  drift)
    preview=$(mktemp)
    trap 'rm -f "$preview"' EXIT
    # A preview leaves the state as it is. One that fails still prints its JSON, with the reason, which `drift` shows.
    status=0
    pulumi preview "${stack[@]}" --refresh --show-sames --json > "$preview" || status=$?
    npx --no -- aks-platform drift "$preview"
    exit "$status"
    ;;
  *)
    echo "There is no command $1. Use preview, up or drift." >&2
    exit 2
    ;;
esac
