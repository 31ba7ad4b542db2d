#!/usr/bin/env bash
# Rebuilds the COMET and the DCKS of docs/results.md, and scores both on validation.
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
options=(--preset cpu --workers 1 --set evaluation.split=valid --resume --json "$@")
compare=()
published=$data/atomic/comet_bart_on_atomic2020_test.jsonl
[[ -f $published ]] && compare=(--compare "$published")

comet=$(warmline train comet --data "$data/atomic" --fraction 0.25 --name "$run-comet" \
  ${compare[@]+"${compare[@]}"} "${options[@]}")
echo "$comet"
# By its number, since an earlier COMET may be the champion.
version=$(python3 -c 'import json, sys; print(json.load(sys.stdin)["version"])' <<<"$comet")

# A sixteenth is 1,221 conversations, so the limit shortens only the scoring.
warmline train dcks --data "$data/empatheticdialogues" --fraction 0.0625 --limit 1221 \
  --name "$run-dcks" --knowledge "comet/$version" --set schedule.epochs=2 \
  --set schedule.max_valid=300 --set evaluation.generate=false "${options[@]}"
