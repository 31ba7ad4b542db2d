#!/usr/bin/env bash
# Runs one `warmline` command on a Ray cluster made of a Slurm job's nodes:
#   WARMLINE_STORAGE=/scratch/$USER/warmline sbatch deploy/slurm.sh train csd --data visits/ --resume
# See docs/clusters.md. This script has not been run on Slurm.
#SBATCH --job-name=warmline
#SBATCH --nodes=2
#SBATCH --gpus-per-node=1
#SBATCH --time=12:00:00
# Ray takes a node's every CPU and fixed ports, and a Warmline home has room for one head.
#SBATCH --exclusive
#SBATCH --mem=0
#SBATCH --dependency=singleton
set -euo pipefail

: "${1:?Give a command, such as: train csd}"
: "${WARMLINE_STORAGE:?Set it to a bucket, or to a folder that every node mounts}"
# srun passes the token on in the environment, where other accounts cannot read it.
RAY_AUTH_TOKEN=$(python -c 'import secrets; print(secrets.token_hex(32))')
export RAY_AUTH_TOKEN

join() {
  set -e
  # The account's own home may be on every node, and it holds the head's process ids and logs.
  WARMLINE_HOME=$(mktemp -d)
  export WARMLINE_HOME
  trap 'warmline cluster stop >&2; rm -rf "$WARMLINE_HOME"' EXIT
  warmline cluster join "$1" >&2
  echo joined
  # Slurm ends a step's background processes with the step.
  sleep infinity
}

warmline cluster start --host "$SLURMD_NODENAME"
trap 'warmline cluster stop' EXIT

workers=$((SLURM_JOB_NUM_NODES - 1))
if ((workers)); then
  exec 3< <(srun --nodes="$workers" --ntasks="$workers" --exclude="$SLURMD_NODENAME" \
    --kill-on-bad-exit bash -c "$(declare -f join); join $SLURMD_NODENAME")
  # A job takes the nodes that it finds, so it waits for them all. If one fails, `read` does too.
  for _ in $(seq "$workers"); do read -r -u 3; done
fi

ray job submit --address http://127.0.0.1:8265 -- warmline "$@"
