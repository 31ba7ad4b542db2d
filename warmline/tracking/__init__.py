"""MLflow runs, the registry and the pyfunc loader. No other package imports MLflow."""

import os

# MLflow reads these when it is imported. A product that holds care conversations calls no one.
os.environ.setdefault("MLFLOW_DISABLE_TELEMETRY", "true")
# Progress bars, and the links that MLflow prints as a run ends, would corrupt `--json` output.
os.environ.setdefault("MLFLOW_ENABLE_ARTIFACTS_PROGRESS_BAR", "false")
os.environ.setdefault("MLFLOW_SUPPRESS_PRINTING_URL_TO_STDOUT", "true")
