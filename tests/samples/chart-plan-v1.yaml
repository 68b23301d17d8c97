apiVersion: upkeel/v1
kind: ChartPlan
charts:
  - release: ksp-system
    provides: ksp-system
    namespace: ksp-system
    chart: oci://registry.example.com/charts/platform
    version: 2.10
    values: {replicas: 2}
    environmentValues: true
    trustedCaValue: global.trustedCA
    caFile: registry-ca.pem
  - release: extra
    namespace: extra
    chart: extra
    repo: http://charts.example.com
    plainHttp: true
