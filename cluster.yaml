# A CPU head on AWS, with V100 and A100 workers that start when a job needs them.
# Create cluster-stack.yaml's bucket and roles once, then `ray up cluster.yaml` from this folder.
# See docs/clusters.md. This file passes Ray's validation, and has not been run on AWS.
cluster_name: warmline
# A worker has eight cards, and costs tens of dollars an hour.
max_workers: 2
idle_timeout_minutes: 5
# `ray up` sends this machine's ~/.ray/auth_token to the head, which sends it to each worker.
auth_mode: token

provider:
  type: aws
  region: us-west-2
  # Nodes are stopped and not terminated: a worker comes back installed, and `ray down` keeps the
  # head's disk, which holds MLflow's database.
  cache_stopped_nodes: true
  # No `security_group`: Ray's own admits SSH from outside, and all else only from the cluster.

auth:
  ssh_user: ubuntu

head_node_type: head
available_node_types:
  head:
    # Jobs get six of its eight CPUs, so that Jiagu's stage or a CPU replica starts no GPU machine.
    resources: {CPU: 6}
    max_workers: 0
    node_config:
      InstanceType: m6i.2xlarge
      ImageId: &ubuntu resolve:ssm:/aws/service/canonical/ubuntu/server/24.04/stable/current/amd64/hvm/ebs-gp3/ami-id
      IamInstanceProfile: {Name: warmline-head}
      BlockDeviceMappings: &disk
        - DeviceName: /dev/sda1
          Ebs: {VolumeSize: 200, VolumeType: gp3, Encrypted: true}

  v100:
    # The autoscaler matches `--accelerator` against `labels`, before any such node exists.
    resources: {CPU: 96, GPU: 8, "accelerator_type:V100": 1}
    labels: {ray.io/accelerator-type: V100}
    min_workers: 0
    max_workers: 2
    node_config:
      # AWS has retired p3.2xlarge, p3.8xlarge and p3.16xlarge.
      InstanceType: p3dn.24xlarge
      ImageId: *ubuntu
      IamInstanceProfile: {Name: warmline-worker}
      BlockDeviceMappings: *disk
    # AWS's Ubuntu GPU images have NVIDIA's open driver, which does not drive a V100. The 580
    # series of the proprietary one is the last that does.
    initialization_commands:
      - cloud-init status --wait || true
      - >-
        nvidia-smi || (sudo apt-get update -q &&
        sudo DEBIAN_FRONTEND=noninteractive apt-get install -qy -o DPkg::Lock::Timeout=600
        linux-headers-$(uname -r) nvidia-headless-580-server nvidia-utils-580-server &&
        sudo modprobe nvidia && nvidia-smi)

  a100:
    resources: {CPU: 96, GPU: 8, "accelerator_type:A100": 1}
    labels: {ray.io/accelerator-type: A100}
    min_workers: 0
    max_workers: 2
    node_config:
      InstanceType: p4d.24xlarge
      ImageId: resolve:ssm:/aws/service/deeplearning/ami/x86_64/base-oss-nvidia-driver-gpu-ubuntu-24.04/latest/ami-id
      IamInstanceProfile: {Name: warmline-worker}
      BlockDeviceMappings: *disk

# Only Warmline's own files are sent, and so no transcripts. Ray gives rsync these rules first, and
# a leading `+` makes one an inclusion. The `*` in .rayignore then excludes all the rest. It cannot
# stand here, where it would also hold back the token, key and config that Ray sends.
file_mounts:
  ~/warmline: .
rsync_filter: [.rayignore]
rsync_exclude:
  - __pycache__/
  - + /benchmarks/
  - + /corpora/
  - + /models/
  - + /ray_jobs/
  - + /serve_apps/
  - + /tune_spaces/
  - + /warmline/
  - + /warmline_cli/
  # A folder's name may be a resident's, so only names like those of packages are entered.
  - + /*/[a-z]*/
  - + /*/**/[a-z]*/
  - + /*/**.py
  - + /.rayignore
  - + /LICENSE
  - + /Makefile
  - + /README.md
  - + /constraints.txt
  - + /demo.yaml
  - + /pyproject.toml
  - + /benchmarks/data/listener_alert_phrases.tsv
  - + /benchmarks/data/listener_chat_model_lines.txt
  - + /benchmarks/data/listener_elder_lines.txt
  - + /benchmarks/data/listener_held_out_everyday_lines.txt
  - + /benchmarks/data/listener_held_out_lines.txt
  - + /benchmarks/data/listener_tuning_lines.txt
  - + /benchmarks/data/names_held_out.txt
  - + /benchmarks/data/names_tuning.txt
  - + /benchmarks/data/ordinary_remarks.txt
  - + /benchmarks/data/talk/*.txt
  - + /corpora/samples/README.md
  - + /corpora/samples/checksums.txt
  - + /corpora/samples/csd/being-creative.txt
  - + /corpora/samples/csd/body-and-mood.txt
  - + /corpora/samples/csd/categorising.txt
  - + /corpora/samples/csd/childhood.txt
  - + /corpora/samples/csd/confusion.txt
  - + /corpora/samples/csd/current-affairs.txt
  - + /corpora/samples/csd/daily-life.txt
  - + /corpora/samples/csd/faces-and-scenes.txt
  - + /corpora/samples/csd/family.txt
  - + /corpora/samples/csd/food.txt
  - + /corpora/samples/csd/good-news.txt
  - + /corpora/samples/csd/long-ago.txt
  - + /corpora/samples/csd/looking-for-someone.txt
  - + /corpora/samples/csd/loss.txt
  - + /corpora/samples/csd/money-worries.txt
  - + /corpora/samples/csd/money.txt
  - + /corpora/samples/csd/moods.txt
  - + /corpora/samples/csd/nature.txt
  - + /corpora/samples/csd/number-games.txt
  - + /corpora/samples/csd/orientation.txt
  - + /corpora/samples/csd/pain.txt
  - + /corpora/samples/csd/people.txt
  - + /corpora/samples/csd/physical-games.txt
  - + /corpora/samples/csd/quiz.txt
  - + /corpora/samples/csd/refusing.txt
  - + /corpora/samples/csd/sleep.txt
  - + /corpora/samples/csd/small-talk.txt
  - + /corpora/samples/csd/sounds.txt
  - + /corpora/samples/csd/suspicion.txt
  - + /corpora/samples/csd/today.txt
  - + /corpora/samples/csd/wanting-to-go-home.txt
  - + /corpora/samples/csd/who-are-you.txt
  - + /corpora/samples/csd/word-association.txt
  - + /corpora/samples/csd/word-games.txt
  - + /corpora/samples/csd/working-life.txt
  - + /corpora/samples/dcks/everyday.jsonl
  - + /models/comet/sample.txt
  - + /serve_apps/page/*.css
  - + /serve_apps/page/*.html
  - + /serve_apps/page/*.js
  - + /serve_apps/page/*.svg
  - + /serve_apps/serve.yaml
  - + /tune_spaces/*.yaml
  - + /warmline/activities/*.yaml
  - + /warmline/activities/pictures/*.svg
  - + /warmline/activities/sessions/*.yaml
  - + /warmline/alerts/*.yaml
  - + /warmline/alerts/alert_weights.txt
  - + /warmline/alerts/alert_examples.txt
  - + /warmline/everyday_lines.txt
  - + /warmline/evaluation/rating/*.yaml
  - + /warmline/evaluation/report/*.css
  - + /warmline/evaluation/report/*.html
  - + /warmline/listener/*.yaml
  - + /warmline/listener/fit_weights.safetensors
  - + /warmline/listener/format_1_sample.txt
  - + /warmline/listener/situation_lines/*.txt
  - + /warmline/listener/situation_weights.safetensors
  - + /warmline/listener/stance_lines.txt
  - + /warmline/simulation/grid.yaml

setup_commands:
  - cloud-init status --wait || true
  - sudo apt-get update -q && sudo apt-get install -qy -o DPkg::Lock::Timeout=600 python3-venv
  - /usr/bin/python3 -m venv ~/venv
  - grep -q venv/bin/activate ~/.bashrc || echo 'source ~/venv/bin/activate' >> ~/.bashrc
  # PyPI's torch has no kernels for the V100. This build has them for both cards.
  - >-
    ~/venv/bin/pip install -q $(grep '^torch==' ~/warmline/constraints.txt)
    --index-url https://download.pytorch.org/whl/cu126
  - ~/venv/bin/pip install -q --constraint ~/warmline/constraints.txt --editable ~/warmline
head_setup_commands: []
worker_setup_commands: []

# The `echo` is there because `ray up` warns unless a command contains "ray start".
head_start_ray_commands:
  - ~/venv/bin/warmline cluster stop
  - >-
    echo "ray start, with MLflow" && ulimit -n 65536 && cd ~/warmline &&
    account=$(~/venv/bin/python -c "import boto3; print(boto3.client('sts').get_caller_identity()['Account'])") &&
    ~/venv/bin/warmline cluster start --host $(hostname -I | cut -d ' ' -f 1)
    --storage s3://warmline-$account/runs --autoscaling-config ~/ray_bootstrap_config.yaml
worker_start_ray_commands:
  - ~/venv/bin/warmline cluster stop
  - ulimit -n 65536 && ~/venv/bin/warmline cluster join $RAY_HEAD_IP
