# The charts that `--bootstrap helm` installs, in this order.
# The vendor's list is not public. Two of its charts are known; ask the vendor for the rest and for versions.
apiVersion: upkeel/v1
kind: ChartPlan
charts:
  - release: crossplane
    provides: crossplane              # --brownfield skips a chart whose component is there already
    namespace: crossplane-system
    chart: oci://ghcr.io/stakater/registry/charts/crossplane-operator
    version: <version>
    # values: {}
  - release: provider-kubernetes
    provides: provider-kubernetes
    namespace: crossplane-system
    chart: <provider-chart>
    version: <version>
  - release: crossplane-functions
    provides: functions
    namespace: crossplane-system
    chart: <functions-chart>
    version: <version>
  - release: ksp-system
    provides: ksp-system
    namespace: ksp-system
    chart: oci://ghcr.io/stakater/registry/charts/crossplane-package-ksp-system
    version: <version>
    # environmentValues: true         # pass the environment file to this chart as values
