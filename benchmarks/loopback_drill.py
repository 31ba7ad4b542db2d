"""Shows that a local run, with its models in the cache, reaches for nothing but loopback.

    sudo -E .venv/bin/python benchmarks/loopback_drill.py [STAGE ...]

Each stage runs under strace, in a network namespace that has only loopback, so an attempt is seen
and goes nowhere. It exits 1 if any process names another address, or asks a name server. The
`cached` stage needs `google-bert/bert-base-chinese` in Hugging Face's cache.
"""

import os
import re
import secrets
import shutil
import signal
import subprocess
import sys
import tempfile
from collections import Counter
from ipaddress import IPv6Address, ip_address
from pathlib import Path

_ONE_STEP = [
    f"--set={phase}.schedule.max_steps=1" for phase in ("encoder", "classifier", "decoder")
]
STAGES = {
    "tiny": ["warmline", "train", "csd", "--preset=tiny", "--limit=8", "--workers=2"],
    # The hub's BERT is the encoder, the tokenizer and BERTScore's model.
    "cached": [
        *("warmline", "train", "csd", "--preset=tiny", "--limit=2", *_ONE_STEP),
        *("--set=encoder.model=google-bert/bert-base-chinese", "--set=encoder.layers=1"),
        *("--set=decoder.cross_attention=false", "--set=evaluation.bertscore=true"),
    ],
    "chat": ["warmline", "chat", "csd", "我想家了。"],
    # This stage covers Ray's dashboard and agents, and MLflow's server.
    "cluster": [
        *("sh", "-ec"),
        "trap 'warmline cluster stop' EXIT; warmline cluster start; "
        "ray job submit -- warmline --version; "
        'MLFLOW_TRACKING_TOKEN=$(cat "$WARMLINE_HOME/cluster/mlflow-token") '
        "MLFLOW_TRACKING_URI=http://127.0.0.1:5000 warmline models",
    ],
}
_DESTINATION = re.compile(
    r'^\d+<(.*?)> .*?sin6?_port=htons\((\d+)\).*?(?:inet_addr\(|inet_pton\(AF_INET6, )"([^"]+)"',
    re.MULTILINE,
)
# These name servers are reached through a Unix socket, and then ask the network themselves.
_RESOLVERS = re.compile(r'sun_path="([^"]*(?:systemd/resolve|avahi)[^"]*)"')


def is_loopback(host: str) -> bool:
    address = ip_address(host)
    mapped = address.ipv4_mapped if isinstance(address, IPv6Address) else None
    return (mapped or address).is_loopback


def destinations(trace: str) -> tuple[int, Counter[str]]:
    """Return how many calls went to loopback, and a count of every other destination."""
    inside, outside = 0, Counter(_RESOLVERS.findall(trace))
    for program, port, host in _DESTINATION.findall(trace):
        if is_loopback(host) and port != "53":
            inside += 1
        else:
            outside[f"{program} to {host} port {port}"] += 1
    return inside, outside


def traced(command: list[str], folder: Path) -> str:
    trace = folder / "trace"
    calls = "trace=connect,sendto,sendmsg,sendmmsg"
    strace = ["strace", "--seccomp-bpf", "-fqqY", "-s1", "-e", calls, "-e", "signal=none"]
    unshare = ["unshare", "--net", "sh", "-c", 'ip link set lo up && exec "$@"', "sh"]
    # A proxy on loopback, or an offline switch, would hide what this looks for.
    unset = re.compile(r".*_(proxy|offline)|RAY_ADDRESS|MLFLOW_.*|WARMLINE_.*", re.IGNORECASE)
    environment = {name: value for name, value in os.environ.items() if not unset.fullmatch(name)}
    environment |= {
        "PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}",
        "WARMLINE_HOME": str(folder / "home"),
        "RAY_AUTH_TOKEN_PATH": str(folder / "token"),
        "RAY_TMPDIR": str(folder),
    }
    (folder / "token").touch(mode=0o600)
    (folder / "token").write_text(secrets.token_hex(32))
    done = subprocess.run(
        [*unshare, *strace, "-o", str(trace), *command],
        env=environment,
        capture_output=True,
        text=True,
    )
    if done.returncode or "is left out" in done.stderr:
        sys.exit(f"The command did not run in full:\n{done.stderr}")
    return trace.read_text(errors="replace")


def main() -> None:
    stages = sys.argv[1:] or list(STAGES)
    if os.geteuid() or not shutil.which("strace") or not set(stages) <= STAGES.keys():
        sys.exit(f"{__doc__}\nIt needs root and strace. The stages are {', '.join(STAGES)}.")
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    clean = True
    with tempfile.TemporaryDirectory(prefix="warmline-") as folder:
        for stage in stages:
            inside, outside = destinations(traced(STAGES[stage], Path(folder)))
            print(f"{stage}: {inside} calls to loopback, and elsewhere {dict(outside) or 'none'}")
            sys.stdout.flush()
            # Ray's processes call each other, so a trace without them has missed something.
            clean &= not outside and (inside > 0 or stage == "chat")
    sys.exit(0 if clean else 1)


if __name__ == "__main__":
    main()
