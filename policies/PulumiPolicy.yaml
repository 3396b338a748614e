description: Rules for AKS clusters and their pools, whichever program makes them
runtime:
  name: nodejs
  options:
    typescript: false
