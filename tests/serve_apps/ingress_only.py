"""The API in a process of its own, with no replica up: python ingress_only.py PORT"""

import sys
from types import SimpleNamespace

import uvicorn

from serve_apps.api.dispatcher import Dispatcher
from serve_apps.api.routes import create_api
from serve_apps.release import Release
from warmline.listener.alert_handler import AlertHandler

model = SimpleNamespace(source=SimpleNamespace(version=1), created=0, details={"language": "zh"})
release = Release({"csd": model}).with_changes({})
app = create_api(release, Dispatcher({"csd": None}, release.settings), AlertHandler(release.alerts))
uvicorn.run(app, port=int(sys.argv[1]), log_config=None)
