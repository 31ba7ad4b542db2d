"""Carrying the operator's alert settings to replicas, which may not share the deployer's disk."""

import os
from dataclasses import dataclass, field, replace
from hashlib import sha256
from pathlib import Path
from uuid import uuid4

from warmline.alerts.detector import AlertDetector
from warmline.alerts.webhook import Webhook
from warmline.home import cache_dir

_FILE = "WARMLINE_ALERTS"
_WEBHOOK = "WARMLINE_ALERT_WEBHOOK"


@dataclass(frozen=True)
class Alerting:
    """A webhook's address is a secret, so it stays out of the runtime environment that Ray's
    dashboard shows."""

    file_name: str = ""
    content: bytes = b""
    webhook: str = field(default="", repr=False)

    def under_environment(self) -> "Alerting":
        """An unset variable keeps what is here, and an empty one clears it."""
        Webhook.from_environment()
        alerting = replace(self, webhook=os.environ.get(_WEBHOOK, self.webhook))
        if (path := os.environ.get(_FILE)) is None:
            return alerting
        # Checked here, so that a mistake is reported under the operator's name for the file.
        AlertDetector.from_environment()
        content = Path(path).expanduser().read_bytes() if path else b""
        return replace(alerting, file_name=Path(path).name, content=content)

    def install(self) -> None:
        """Set this process's variables, for the listener to read."""
        for name in (_FILE, _WEBHOOK):
            os.environ.pop(name, None)
        if self.webhook:
            os.environ[_WEBHOOK] = self.webhook
        if self.file_name:
            folder = cache_dir() / "served" / sha256(self.content).hexdigest()[:16]
            folder.mkdir(parents=True, exist_ok=True, mode=0o700)
            # Another replica on this node may be reading the file.
            partial = folder / f".{uuid4().hex}"
            partial.write_bytes(self.content)
            os.environ[_FILE] = str(partial.replace(folder / self.file_name))
