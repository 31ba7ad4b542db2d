#!/usr/bin/env bash
# Rebuilds our COMET, then DCKS on 1/16 of EmpatheticDialogues, and scores both on validation.
# Run it again after an interruption: finished work is kept, and the rest goes on from a checkpoint.
set -euo pipefail

if [[ $# -lt 1 || ! -d $1/atomic || ! -d $1/empatheticdialogues ]]; then
  echo "usage: $0 DATA [OPTIONS FOR BOTH JOBS]" >&2
  echo "DATA holds the folders atomic and empatheticdialogues. RUN names the runs." >&2
  exit 2
fi
data=$1
shift
run=${RUN:-rebuild}
options=(--preset cpu --set evaluation.split=valid --resume --json "$@")
compare=()
published=$data/atomic/comet_bart_on_atomic2020_test.jsonl
[[ -f $published ]] && compare=(--compare "$published")

comet=$(warmline train comet --data "$data/atomic" --name "$run-comet" \
  ${compare[@]+"${compare[@]}"} "${options[@]}")
echo "$comet"
# By its number, since an earlier COMET may be the champion.
version=$(python3 -c 'import json, sys; print(json.load(sys.stdin)["version"])' <<<"$comet")

warmline train dcks --data "$data/empatheticdialogues" --fraction 0.0625 --name "$run-dcks" \
  --knowledge "comet/$version" "${options[@]}"
