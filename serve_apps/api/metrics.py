"""Prometheus metrics. Every label's value comes from a fixed list, and never from a client."""

from collections.abc import Iterable

from prometheus_client import CollectorRegistry, Counter, Gauge, Histogram

from warmline.alerts import ALERT_KINDS


class ApiMetrics:
    def __init__(self, models: Iterable[str]) -> None:
        self.registry = registry = CollectorRegistry()
        self.requests = Counter(
            "warmline_requests",
            "Requests by route and status. 499 is a client that left.",
            ["route", "status"],
            registry=registry,
        )
        self.latency = Histogram(
            "warmline_reply_seconds",
            "Time to a reply, waiting included.",
            ["model"],
            buckets=(0.025, 0.05, 0.1, 0.25, 0.5, 1, 2, 4, 8, 15, 30, 60),
            registry=registry,
        )
        self.batch_size = Histogram(
            "warmline_batch_size",
            "For each reply, the size of the batch that it was in.",
            ["model"],
            buckets=(1, 2, 4, 8, 16, 32, 64),
            registry=registry,
        )
        self.queue_length = Gauge(
            "warmline_queue_length",
            "Requests that are waiting or being answered.",
            ["model"],
            registry=registry,
        )
        self.errors = Counter(
            "warmline_errors",
            "Requests that a model did not answer, and those retried after a replica's death.",
            ["model", "cause"],
            registry=registry,
        )
        self.alerts = Counter(
            "warmline_alerts", "Replies that set an alert.", ["model", "kind"], registry=registry
        )
        # Prometheus sees no increase in a series that first appears with the value 1.
        for model in models:
            for kind in ALERT_KINDS:
                self.alerts.labels(model, kind)
            for cause in ("queue_full", "timeout", "replica_lost", "model_error"):
                self.errors.labels(model, cause)
