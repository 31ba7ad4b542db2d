"""Running the API under uvicorn, with its listeners in this process in place of Serve replicas."""

import socket
import threading
from contextlib import contextmanager
from functools import partial
from hashlib import sha256
from tempfile import TemporaryDirectory

import pytest
import uvicorn

from serve_apps.api.dispatcher import Dispatcher
from serve_apps.api.routes import create_api
from serve_apps.bundle_source import BundleSource
from serve_apps.release import Release, ServedModel, load_listener
from serve_apps.replica import label_batch, run_batch
from serve_apps.settings import ServeSettings
from tests.serve_apps.service import BELL, CARER_KEY, CONTACT, KEY, ORIGIN, Endpoint, eventually
from warmline.alerts.settings import AlertSettings, AlertsFile
from warmline.listener.alert_handler import AlertHandler


class InProcessDispatcher(Dispatcher):
    async def _call_replica(self, model, method, argument):
        listener = self._handles[model]
        function = listener.answer if method == "reply" else partial(label_batch, listener)
        return run_batch(function, [argument])[0]


@contextmanager
def alert_handler(webhook_url):
    """It has a home of its own, so that it delivers no other test's alerts."""
    contact = dict.fromkeys(("simplified", "traditional"), CONTACT)
    settings = AlertSettings(AlertsFile(contact, {"medical": [BELL]}), webhook_url)
    with TemporaryDirectory() as home:
        with pytest.MonkeyPatch.context() as patch:
            patch.setenv("WARMLINE_HOME", home)
            handler = AlertHandler(settings)
        try:
            yield handler
        finally:
            handler.outbox.close()


@contextmanager
def serve_in_process(bundles, webhook_url=""):
    listeners, models = {}, {}
    for bundle in bundles:
        name = bundle.family.name
        listeners[name] = load_listener(bundle, "cpu", "fp32")
        source = BundleSource(name, version=None, node="", folder=bundle.folder, fingerprint="")
        models[name] = ServedModel.of(source, listeners[name])
    key, carer_key = (sha256(each.encode()).digest() for each in (KEY, CARER_KEY))
    settings = ServeSettings(origins=(ORIGIN,))
    release = Release(models, settings, key_digest=key, carer_key_digest=carer_key)
    with alert_handler(webhook_url) as alerts, socket.create_server(("127.0.0.1", 0)) as listening:
        app = create_api(release, InProcessDispatcher(listeners, settings), alerts)
        server = uvicorn.Server(uvicorn.Config(app, loop="asyncio", log_config=None))
        # Without this, each response would wait 40 ms for a delayed acknowledgement.
        listening.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        thread = threading.Thread(target=server.run, args=([listening],), daemon=True)
        thread.start()
        eventually(lambda: server.started, 60)
        try:
            yield Endpoint(listening.getsockname()[1])
        finally:
            server.should_exit = True
            thread.join()
