"""A bundle as an MLflow model. Stored models name this module, so it must not move."""

import json
import shutil
import tempfile
from pathlib import Path
from typing import Any

import mlflow.pyfunc

from corpora.errors import InputError
from warmline.bundle.bundle import CARD, MANIFEST, Bundle


def save_model(bundle: Bundle, folder: Path, requirement: str) -> None:
    """Save the bundle with this module as its loader, since a ``PythonModel`` would be pickled."""
    with tempfile.TemporaryDirectory() as scratch:
        # MLflow keeps the name of the data's folder, which must be "bundle" whatever ours is.
        empty = Path(scratch) / "bundle"
        empty.mkdir()
        mlflow.pyfunc.save_model(
            str(folder),
            loader_module=__name__,
            data_path=str(empty),
            pip_requirements=[requirement],
        )
    # A user's folder may be read-only, and may hold other files beside the bundle's own.
    target = (folder / "data" / "bundle").resolve()
    card = [CARD] if (bundle.folder / CARD).exists() else []
    for name in (MANIFEST, *card, *json.loads((bundle.folder / MANIFEST).read_bytes())["files"]):
        if not (copy := (target / name).resolve()).is_relative_to(target):
            raise InputError(f"{bundle.folder / MANIFEST} lists a file outside the bundle.")
        copy.parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(bundle.folder / name, copy)


class _PyfuncModel:
    def __init__(self, bundle: Bundle) -> None:
        from warmline.listener.listener import Listener

        self._replies = bundle.family.replies
        self._model: Any = Listener(bundle) if self._replies else bundle.load_model()

    def predict(self, model_input: Any, params: dict[str, Any] | None = None) -> list[Any]:
        """Return one result for each text, conversation, or row of a table's first column."""
        if hasattr(model_input, "iloc") and model_input.ndim == 2:
            model_input = model_input.iloc[:, 0]
        items = [model_input] if isinstance(model_input, str) else list(model_input)
        if self._replies:
            return [self._model.reply(item).to_dict() for item in items]
        return list(self._model.infer(items))


def _load_pyfunc(data_path: str) -> _PyfuncModel:
    return _PyfuncModel(Bundle.open(Path(data_path)))
