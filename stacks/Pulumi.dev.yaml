# yaml-language-server: $schema=stack-schema.gen.json
# Small, and complete in itself: the resource group and the network are created.
config:
  aks:platform:
    location: westeurope
    clusterName: dev-aks-1
    clusterVersion: "1.36"
    # Replace this with the public address that you work from.
    clusterEndpointAccessCidrs: [203.0.113.0/24]
    availabilityZones: [1]
    systemNodes:
      minCapacity: 2
      maxCapacity: 4
    nodeGroups:
      workers:
        nodeSize: large
        minCapacity: 1
        maxCapacity: 4
    coreServicesConfig:
      # No domain: hosts are <name>.<balancer address>.sslip.io, open to the addresses above alone.
      ingressInternalCore:
        public: true
    tags:
      environment: dev
