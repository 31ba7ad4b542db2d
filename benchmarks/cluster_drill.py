"""A head and two workers as separate hosts, which share only MLflow and an S3 store.

    sudo .venv/bin/python benchmarks/cluster_drill.py --weed /path/to/weed

It needs Linux, iproute2, curl and SeaweedFS. It prints what it saw, and exits 1 at the first thing
that is wrong. With `--keep FOLDER` the hosts stay up, for other `--stages` or for a look inside;
`--keep FOLDER --stages end` then removes them.
"""

import argparse
import json
import os
import re
import secrets
import shutil
import signal
import sys
import tempfile
import time
from pathlib import Path
from typing import Any

import yaml
from separate_hosts import ROOT, DrillFailed, Host, eventually, expect

from ray_jobs.cluster.services import Service

STORE, HEAD = "10.77.0.1", "10.77.0.2"
API, MLFLOW = "http://127.0.0.1:8000", f"http://{HEAD}:5000/api/2.0/mlflow"
# This phrase raises an alert only if the operator's file lists it.
ALERT_PHRASE = "紫色铃铛"
TRAINING = (
    *("--preset=tiny", "--limit=64", "--name=drill", "--json"),
    # The decoder trains for long enough that a host can reboot and join meanwhile.
    *("--set=decoder.schedule.min_steps=1000", "--set=decoder.schedule.patience=0"),
    # A validation is always logged, so the drill sees step 50 however fast the machine is.
    *("--set=decoder.schedule.validations_per_epoch=20", "--set=loop.checkpoint_steps=40"),
)
VARIABLES = {
    "AWS_ENDPOINT_URL": f"http://{STORE}:8333",
    "AWS_DEFAULT_REGION": "us-east-1",
    "AWS_EC2_METADATA_DISABLED": "true",
    "AWS_ACCESS_KEY_ID": "drill",
    "AWS_SECRET_ACCESS_KEY": "for-the-drill-alone",
    "RAY_USAGE_STATS_ENABLED": "0",
    "MLFLOW_DISABLE_TELEMETRY": "true",
    # Three nodes share one machine's cores and memory.
    "RAY_worker_niceness": "0",
    "RAY_DEFAULT_OBJECT_STORE_MAX_MEMORY_BYTES": str(500 << 20),
    "OMP_NUM_THREADS": "1",
    "PYTHONUNBUFFERED": "1",
}


def report(line: str) -> None:
    print(f"  {line}", flush=True)


class Drill:
    def __init__(self, folder: Path, weed: Path) -> None:
        self.folder, self.weed = folder, weed
        self.code = [Path(sys.prefix), ROOT, weed.parent]
        addresses = {"store": STORE, "head": HEAD, "left": "10.77.0.3", "right": "10.77.0.4"}
        self.hosts = [Host(name, ip, folder / name, VARIABLES) for name, ip in addresses.items()]
        self.store, self.head, self.left, self.right = self.hosts

    @property
    def token(self) -> str:
        return (self.head.home / ".ray" / "auth_token").read_text()

    @property
    def mlflow_token(self) -> str:
        return (self.head.home / "warmline" / "cluster" / "mlflow-token").read_text()

    def start(self) -> None:
        for host in self.hosts:
            host.boot(self.code)
        self.store.become_switch()
        for host in self.hosts[1:]:
            host.plug_into(self.store)
        self._start_store()
        options = f"--host={HEAD}", "--storage=s3://drill/warmline", "--cpus=0"
        report(_one_line(self.head.run("warmline", "cluster", "start", *options).stdout))
        for worker in (self.left, self.right):
            report(_one_line(self._join(worker, self.token).stdout))
        command_lines = "\n".join(line for host in self.hosts for line in host.command_lines())
        for token in (self.token, self.mlflow_token):
            expect(token not in command_lines, "A token is on a command line.")

    def refuse(self) -> None:
        ray_auth, mlflow_auth = (
            [f"Authorization: Bearer {t}"] for t in (self.token, self.mlflow_token)
        )
        for host, url, wrong_auth, right_auth in (
            (self.head, "http://127.0.0.1:8265/api/jobs/", mlflow_auth, ray_auth),
            (self.left, f"{MLFLOW}/registered-models/search", ray_auth, mlflow_auth),
        ):
            statuses = [host.http(url, headers)[0] for headers in ([], wrong_auth, right_auth)]
            report(f"{url} with no token, the other service's and the right one: {statuses}")
            expect(statuses[0] == 401 and statuses[1] in (401, 403), "It was not refused.")
            expect(statuses[2] == 200, "The right token was refused.")
        result = self._join(self.store, secrets.token_hex(32), check=False)
        report(f"a worker with a wrong token: {result.stderr.strip()}")
        expect(result.returncode == 2 and "refused" in result.stderr, "It was not refused.")

    def train(self) -> None:
        log = self.folder / "job.log"
        job = self.head.spawn(*_submit("train_csd.py", *TRAINING), log=log)

        def log_lines(pattern: str) -> list[str]:
            lines = re.findall(f"^.*{pattern}.*$", log.read_text(), re.MULTILINE)
            expect(lines or job.poll() is None, f"The job ended early:\n{log.read_text()}")
            return lines

        # Some way into the last phase, so that it has a checkpoint of its own.
        eventually(lambda: log_lines(r"decoder: step ([5-9]\d|\d{3})/"), "the decoder's 50th step")
        for worker in (self.left, self.right):
            expect(_is_running(worker, "RayTrainWorker"), f"{worker.name} is not training.")
        report(f"left and right are both training, at {log_lines('decoder: step')[-1]}")
        self.left.lose_power()
        lost = time.monotonic()
        resumed = eventually(
            lambda: log_lines(r"resumed after [1-9] phases and [1-9]"), "it to resume"
        )
        report(f"{time.monotonic() - lost:.0f} s after left lost its power: {resumed[0]}")
        report(log_lines("It goes on with 1 worker")[0])

        self.left.boot(self.code)
        self.left.plug_into(self.store)
        self._join(self.left, self.token)
        joined = time.monotonic()
        grown = eventually(lambda: log_lines("It goes on with 2 workers"), "the group to grow")
        report(f"{time.monotonic() - joined:.0f} s after left joined again: {grown[0]}")
        eventually(lambda: _is_running(self.left, "RayTrainWorker"), "left to train")
        expect(job.wait(timeout=900) == 0, f"The job failed:\n{log.read_text()}")
        report(log_lines("Registered csd/1 as champion")[0])
        self.left.run("warmline", "cluster", "stop")  # The later stages need only right.

        result = json.loads(log_lines(r'\{"model": "csd"')[0])
        url = f"{MLFLOW}/runs/get?run_id={result['run_id']}"
        bearer = f"Authorization: Bearer {self.mlflow_token}"
        run = json.loads(self.right.http(url, [bearer])[1])["run"]
        report(
            f"MLflow, asked from right: {run['info']['status']} at {run['info']['artifact_uri']}"
        )
        expect(run["info"]["status"] == "FINISHED", "The run is not marked as finished.")
        listing = "print(*(o.key for o in boto3.resource('s3').Bucket('drill').objects.all()))"
        keys = self.store.run("python", "-c", f"import boto3; {listing}").stdout.split()
        weights = [key for key in keys if key.endswith(".safetensors")]
        report(f"the bucket holds {len(keys)} objects, {len(weights)} of them weights")
        expect(weights and all("/artifacts/" in key for key in weights), f"Unexpected: {weights}")

    def serve(self) -> None:
        # The head offers no CPU, so reserving some puts the replica on a worker.
        self.head.run(*_submit("deploy.py", "--cpus=0.25", "--max-replicas=1"))
        status, answer = self._chat()
        expect(status == 200 and answer["warmline"]["version"] == 1, f"{status}: {answer}")
        expect(_is_running(self.right, "ServeReplica:warmline:csd"), "No replica is on right.")
        expect(not _is_running(self.head, "ServeReplica:warmline:csd"), "A replica is on the head.")
        copies = list(self.right.home.glob("warmline/cache/served/*/warmline.json"))
        expect(len(copies) == 1, "The bundle was not copied to right.")
        report(f"csd/1 replied from right: {answer['choices'][0]['message']['content']}")

    def redeploy(self) -> None:
        alerts, key = self.head.disk / "alerts.yaml", secrets.token_hex(8)
        alerts.write_text(json.dumps({"contact": "值班台", "phrases": {"medical": [ALERT_PHRASE]}}))
        self._deploy(env={"WARMLINE_API_KEY": key, "WARMLINE_ALERTS": "/tmp/alerts.yaml"})
        alerts.unlink()
        expect(self._chat()[0] == 401, "The new key is not asked for.")
        report("a second release asks for its key")

        # This one passes its trial, and then finds no node with room.
        failed = self._deploy("--cpus=64", "--wait=2", check=False)
        expect("the last one is still serving" in failed.stderr, failed.stderr)
        expect("cannot be replaced" not in failed.stderr, failed.stderr)
        status, answer = self._chat(ALERT_PHRASE, key)
        expect(status == 200 and answer["warmline"]["alert"] == "medical", f"{status}: {answer}")
        expect(self._chat()[0] == 401, "The key was lost in the rollback.")
        report("a release that found no room was rolled back, with the key and the alerts kept")

        self._deploy("--stop")
        eventually(lambda: self.head.http(f"{API}/healthz")[0] == 0, "the service to stop")
        report("`deploy --stop` closed the port")

    def serve_yaml(self) -> None:
        config = yaml.safe_load((ROOT / "serve_apps" / "serve.yaml").read_text())
        config["applications"][0]["args"] |= {"cpus": 0.25, "max_replicas": 1}
        (self.head.disk / "serve.yaml").write_text(yaml.safe_dump(config))
        self.head.run("serve", "deploy", "/tmp/serve.yaml")
        eventually(lambda: self.head.http(f"{API}/healthz")[0] == 200, "the service to start")
        expect(self._chat()[0] == 200, "It did not reply.")
        status = self.head.http(f"{API}/v1/models", ["Host: care.example.org"])[0]
        expect(status == 403, "With no key, it answered under another name.")
        report("`serve deploy serve.yaml` serves the champion")

    def stop(self) -> None:
        for host in (self.right, self.head):
            stopped = _one_line(host.run("warmline", "cluster", "stop", "--json").stdout)
            eventually(
                lambda h=host: not _is_running(h, "ray|mlflow|warmline.tracking"), "Ray to end", 30
            )
            report(f"{host.name}: {stopped}, and none of their processes is left")

    def end(self) -> None:
        for host in self.hosts:
            host.lose_power()
            Service(host.name).stop()
        shutil.rmtree(self.folder)

    def _start_store(self) -> None:
        keys = VARIABLES["AWS_ACCESS_KEY_ID"], VARIABLES["AWS_SECRET_ACCESS_KEY"]
        credentials = [dict(zip(("accessKey", "secretKey"), keys, strict=True))]
        identity = {"name": "drill", "credentials": credentials, "actions": ["Admin"]}
        (self.store.disk / "s3.json").write_text(json.dumps({"identities": [identity]}))
        options = [f"-ip={STORE}", "-dir=/tmp/store", "-s3", "-s3.config=/tmp/s3.json"]
        options += ["-master.volumeSizeLimitMB=256", "-volume.max=32"]
        self.store.spawn(self.weed, "server", *options, log=self.folder / "weed.log")
        eventually(lambda: self.head.http(VARIABLES["AWS_ENDPOINT_URL"])[0], "SeaweedFS", 120)
        script = "import boto3; boto3.client('s3').create_bucket(Bucket='drill')"
        self.store.run("python", "-c", script)

    def _join(self, host: Host, token: str, check: bool = True) -> Any:
        command = "warmline", "cluster", "join", HEAD, "--token-stdin", "--cpus=1"
        return host.run(*command, text=token, check=check)

    def _deploy(self, *options: str, env: dict[str, str] | None = None, check: bool = True) -> Any:
        env = {"RAY_ADDRESS": f"{HEAD}:6379", **(env or {})}
        return self.head.run("warmline", "deploy", *options, env=env, check=check)

    def _chat(self, text: str = "我最爱吃饺子。", key: str = "") -> tuple[int, Any]:
        body = {"model": "csd", "messages": [{"role": "user", "content": text}]}
        headers = [f"Authorization: Bearer {key}"] if key else []
        status, answer = self.head.http(f"{API}/v1/chat/completions", headers, body)
        return status, json.loads(answer) if status == 200 else answer


def _submit(script: str, *options: str) -> list[str]:
    return ["ray", "job", "submit", "--", "python", f"ray_jobs/{script}", *options]


def _is_running(host: Host, pattern: str) -> bool:
    return any(re.search(pattern, line) for line in host.command_lines() if "boot" not in line)


def _one_line(text: str) -> str:
    return "; ".join(text.strip().splitlines())


def main() -> None:
    stages = ("start", "refuse", "train", "serve", "redeploy", "serve_yaml", "stop")
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--weed", type=Path, default=shutil.which("weed"))
    parser.add_argument("--stages", nargs="+", choices=(*stages, "end"), default=stages)
    parser.add_argument("--keep", type=Path, metavar="FOLDER", help="where the hosts' disks go")
    options = parser.parse_args()
    if options.weed is None or os.geteuid() != 0:
        parser.error("It needs root, for the namespaces, and SeaweedFS's `weed`.")
    folder = (options.keep or Path(tempfile.mkdtemp(prefix="warmline-"))).resolve() / "drill-hosts"
    # The hosts' process ids are kept in this home.
    os.environ["WARMLINE_HOME"] = str(folder)
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    drill = Drill(folder, options.weed.resolve())
    try:
        for stage in options.stages:
            print(stage, flush=True)
            started = time.monotonic()
            getattr(drill, stage)()
            report(f"({time.monotonic() - started:.0f} s)")
    except DrillFailed as failure:
        sys.exit(f"FAILED: {failure}")
    finally:
        if not options.keep:
            drill.end()
            folder.parent.rmdir()


if __name__ == "__main__":
    main()
