"""A bundle as an MLflow model. Stored models name this module, so it must not move."""

import shutil
import tempfile
from pathlib import Path
from typing import Any

import mlflow.pyfunc

from warmline.bundle.bundle import Bundle


def save_model(bundle: Bundle, folder: Path, requirement: str) -> None:
    """A loader module, unlike a ``PythonModel``, is not pickled."""
    with tempfile.TemporaryDirectory() as scratch:
        empty = Path(scratch) / "bundle"
        empty.mkdir()
        mlflow.pyfunc.save_model(
            str(folder),
            loader_module=__name__,
            data_path=str(empty),
            pip_requirements=[requirement],
        )
    shutil.copytree(bundle.folder, folder / "data" / "bundle", dirs_exist_ok=True)


class _Model:
    def __init__(self, bundle: Bundle) -> None:
        from warmline.listener.listener import Listener

        self._listener = Listener(bundle) if bundle.family.replies else None
        self._source = None if bundle.family.replies else bundle.load_model()

    def predict(self, model_input: Any, params: dict[str, Any] | None = None) -> list[Any]:
        """One result for each text, conversation, or row of a table's first column."""
        if hasattr(model_input, "iloc") and model_input.ndim == 2:
            model_input = model_input.iloc[:, 0]
        items = [model_input] if isinstance(model_input, str) else list(model_input)
        if self._source is not None:
            return list(self._source.infer(items))
        assert self._listener is not None
        return [self._listener.reply(item).to_dict() for item in items]


def _load_pyfunc(data_path: str) -> _Model:
    return _Model(Bundle.open(Path(data_path)))
