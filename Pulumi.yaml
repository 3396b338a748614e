name: aks
description: An AKS cluster with its core services, one stack for each environment
runtime:
  name: nodejs
  options:
    typescript: false
main: stacks/index.js
stackConfigDir: stacks
