"""Prometheus metrics. Every label's value comes from a fixed list, and never from a client."""

from collections.abc import Iterable

from prometheus_client import CollectorRegistry, Counter, Gauge, Histogram

from warmline.alerts.store import AlertStore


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
        self._models = list(models)
        for model in self._models:
            for cause in ("queue_full", "timeout", "replica_lost", "model_error"):
                self.errors.labels(model, cause)

    def watch_alerts(self, store: AlertStore, kinds: Iterable[str]) -> None:
        for kind in kinds:
            for model in self._models:
                self.alerts.labels(model, kind)
        for name, meaning, function in (
            ("undelivered", "Alerts that an address has yet to accept.", store.undelivered),
            ("unacknowledged", "Alerts that no carer has acknowledged.", store.unacknowledged),
            ("on_disk", "0 while alerts cannot be saved.", lambda: store.database.is_on_disk),
        ):
            Gauge(f"warmline_alerts_{name}", meaning, registry=self.registry).set_function(function)
