#!/usr/bin/env bash
# A real Kubernetes control plane on loopback, from the programs on PATH: etcd, kube-apiserver, and
# the controller manager's CSR signer, garbage collector and namespace controller.
#
#   control-plane.sh up DIR PORT    uses PORT to PORT+2; run again, it restarts what has stopped
#   control-plane.sh down DIR
#
# DIR/kubeconfig is an administrator's. DIR/limited.kubeconfig is the user `limited`, with no rights.
# NO_CONTROLLERS=1 leaves the controller manager out.
# WORKLOADS=1 adds the scheduler and the workload, quota, disruption, volume and node controllers. No kubelet
# runs, so the caller writes Node and Pod status. A Node that is silent for NODE_GRACE (default 24h) turns Unknown.
set -euo pipefail

# Process ids are reused, so a process is ours only while its arguments name this folder.
running() { [ -f "$1" ] && ps -ww -o args= -p "$(cat "$1")" | grep -qF "$PWD/"; }

start() {
  local name=$1
  shift
  if running "$name.pid"; then return; fi
  "$@" >>"$name.log" 2>&1 </dev/null &
  echo $! >"$name.pid"
}

write_kubeconfig() {
  cat <<EOF
apiVersion: v1
kind: Config
clusters: [{name: lab, cluster: {server: "https://127.0.0.1:$port", certificate-authority: "$PWD/certs/apiserver.crt"}}]
users: [{name: $1, user: {token: $1-token}}]
contexts: [{name: lab, context: {cluster: lab, user: $1}}]
current-context: lab
EOF
}

write_credentials() {
  openssl ecparam -name prime256v1 -genkey -noout -out ca.key
  openssl req -x509 -new -key ca.key -subj /CN=test-ca -days 30 -out ca.crt
  openssl ecparam -name prime256v1 -genkey -noout -out sa.key
  printf '%s\n' admin-token,admin,1,system:masters limited-token,limited,2 >tokens.csv
  write_kubeconfig admin >kubeconfig
  write_kubeconfig limited >limited.kubeconfig
}

up() {
  local clients=http://127.0.0.1:$((port + 1)) peers=http://127.0.0.1:$((port + 2))
  [ -f kubeconfig ] || write_credentials
  start etcd etcd --data-dir "$PWD/etcd" --unsafe-no-fsync --heartbeat-interval 10 --election-timeout 100 \
    --listen-client-urls "$clients" --advertise-client-urls "$clients" \
    --listen-peer-urls "$peers" --initial-advertise-peer-urls "$peers" --initial-cluster "default=$peers"
  start apiserver kube-apiserver --etcd-servers "$clients" --bind-address 127.0.0.1 --secure-port "$port" \
    --advertise-address 127.0.0.1 --endpoint-reconciler-type none --cert-dir "$PWD/certs" \
    --token-auth-file tokens.csv --client-ca-file ca.crt --authorization-mode RBAC --allow-privileged \
    --service-account-key-file sa.key --service-account-signing-key-file sa.key \
    --service-account-issuer https://kubernetes.default.svc --service-cluster-ip-range 172.30.0.0/16 \
    --disable-admission-plugins ServiceAccount
  local deadline=$((SECONDS + 120))
  until [ -f certs/apiserver.crt ] && kubectl --kubeconfig kubeconfig get --raw /readyz >/dev/null 2>&1; do
    if ((SECONDS > deadline)) || ! running apiserver.pid; then
      echo "kube-apiserver did not start:" >&2
      tail -n 5 etcd.log apiserver.log >&2
      exit 1
    fi
    sleep 0.4
  done
  local controllers=csrsigning,garbagecollector,namespace
  if [ -n "${WORKLOADS:-}" ]; then
    controllers+=,deployment,replicaset,statefulset,daemonset,job,cronjob,disruption,resourcequota
    controllers+=,endpoint,endpointslice,persistentvolume-binder,nodelifecycle,taint-eviction-controller
    start scheduler kube-scheduler --kubeconfig "$PWD/kubeconfig" --secure-port 0 --leader-elect=false
  fi
  [ -n "${NO_CONTROLLERS:-}" ] || start controllers kube-controller-manager --kubeconfig "$PWD/kubeconfig" \
    --secure-port 0 --leader-elect=false --controllers "$controllers" \
    --node-monitor-grace-period "${NODE_GRACE:-24h}" \
    --cluster-signing-cert-file ca.crt --cluster-signing-key-file ca.key
  echo "export KUBECONFIG=$PWD/kubeconfig"
}

down() {
  for file in *.pid; do
    if running "$file"; then kill -9 "$(cat "$file")"; fi
    rm -f "$file"
  done
}

case ${1:-} in
  up) port=${3:?a port}; mkdir -p "$2"; cd "$2"; up ;;
  down) cd "${2:?a folder}"; down ;;
  *) sed -n '2,11s/^# *//p' "$0" >&2; exit 2 ;;
esac
