# The image of rayjob.yaml and rayservice.yaml. See docs/clusters.md. It has not been built.
#   git archive --output deploy/source.tar HEAD
#   docker build --tag REGISTRY/warmline:0.1.0 deploy
# The archive holds only what is committed, and so no transcripts that lie in the project's folder.
FROM python:3.11-slim

# KubeRay's probes call wget.
RUN apt-get update && apt-get install --yes --no-install-recommends wget \
    && rm -rf /var/lib/apt/lists/*

# PyPI's torch has no kernels for the V100. This build has them for both cards, and brings its CUDA.
# There is no virtual environment, since KubeRay may start Ray in a login shell, which resets PATH.
RUN pip install --no-cache-dir torch==2.13.0 --index-url https://download.pytorch.org/whl/cu126
ADD source.tar /opt/warmline
RUN pip install --no-cache-dir --constraint /opt/warmline/constraints.txt /opt/warmline

RUN useradd --create-home --uid 1000 warmline
USER 1000
WORKDIR /home/warmline

# Without this file Ray asks the clouds' metadata addresses where it is, even with statistics off.
RUN echo 'provider: {type: local}' > ray_bootstrap_config.yaml
ENV HOME=/home/warmline \
    RAY_USAGE_STATS_ENABLED=0 \
    RAY_USAGE_STATS_REPORT_URL=disabled \
    MLFLOW_DISABLE_TELEMETRY=true \
    HF_HUB_DISABLE_TELEMETRY=1
# Google's Kubernetes mounts the GPU's driver here.
ENV LD_LIBRARY_PATH=/usr/local/nvidia/lib64
