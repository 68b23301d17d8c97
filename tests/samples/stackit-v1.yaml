kind: StackitCluster
version: 1
name: lab
baseDomain: example.com
pullSecretFile: pull-secret.txt
sshKeyFile: ~/.ssh/id_ed25519.pub
installer: ./openshift-install
directory: lab
loadBalancerPlan: p50
network: {cidr: 10.1.0.0/24, nameservers: [192.0.2.53]}
controlPlane: {count: 3, machineType: g2a.8d, diskGB: 150, availabilityZones: [eu01-1, eu01-2]}
workers: {count: 2, machineType: c2a.8d, diskGB: 200, availabilityZones: [eu01-3]}
bootstrap: {machineType: c2a.8d, diskGB: 100, availabilityZones: [eu01-m]}
helper: {sshFrom: [198.51.100.0/24], machineType: g1a.1d, diskGB: 20, availabilityZone: eu01-1}
reuse: {zone: example.com, network: shared, image: rhcos}
