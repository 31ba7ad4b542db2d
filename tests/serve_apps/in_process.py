"""Running the API under uvicorn, with its listeners in this process in place of Serve replicas."""

import socket
import threading
from contextlib import contextmanager
from functools import partial
from hashlib import sha256

import uvicorn

from serve_apps.api.dispatcher import Dispatcher
from serve_apps.api.routes import create_api
from serve_apps.bundle_source import BundleSource
from serve_apps.release import AlertSettings, Release, ServedModel, load_listener
from serve_apps.replica import label_batch, run_batch
from serve_apps.settings import ServeSettings
from tests.serve_apps.service import ALERTS_FILE, KEY, ORIGIN, Endpoint, eventually


class InProcessDispatcher(Dispatcher):
    async def _call_replica(self, model, method, argument):
        listener = self._handles[model]
        function = listener.answer if method == "reply" else partial(label_batch, listener)
        return run_batch(function, [argument])[0]


@contextmanager
def serve_in_process(bundles, webhook_url=""):
    alerts, settings = (
        AlertSettings(ALERTS_FILE.encode(), webhook_url),
        ServeSettings(origins=(ORIGIN,)),
    )
    listeners, models = {}, {}
    for bundle in bundles:
        name = bundle.family.name
        listeners[name] = load_listener(bundle, alerts, "cpu", "fp32")
        source = BundleSource(name, version=None, node="", folder=bundle.folder, fingerprint="")
        models[name] = ServedModel.of(source, listeners[name])
    release = Release(models, settings, alerts, sha256(KEY.encode()).digest())
    app = create_api(release, InProcessDispatcher(listeners, settings))
    server = uvicorn.Server(uvicorn.Config(app, loop="asyncio", log_config=None))
    with socket.create_server(("127.0.0.1", 0)) as listening:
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
