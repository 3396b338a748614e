# shellcheck shell=bash
# The policies of every workflow. In a project that installs the package, the pack is at
# node_modules/pulumi-aks-platform/dist/policies.
export POLICY_PACK=policies

# Prints the path of a stack's policy configuration: its own file if it has one, or else a profile.
policy_config() {
  if [[ -f "stacks/policies.$1.json" ]]; then
    echo "stacks/policies.$1.json"
  elif [[ $1 == prod || $1 == prod-* ]]; then
    echo "$POLICY_PACK/profiles/production.json"
  else
    echo "$POLICY_PACK/profiles/baseline.json"
  fi
}
