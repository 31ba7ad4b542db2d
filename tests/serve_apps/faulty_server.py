"""The `warmline` command, with replicas that misbehave on request.

A tiny model answers at once and never fails. Here one request's `user` can make its batch fail,
or hold the model until the test lets go.
"""

import time
from pathlib import Path

from serve_apps import application
from serve_apps.replica import ModelReplica
from warmline_cli.main import main


class FaultyReplica(ModelReplica):
    def __init__(self, *arguments):
        super().__init__(*arguments)
        answer = self._listener.answer

        def faulty(prompts):
            for prompt in prompts:
                fault, _, folder = (prompt.user or "").partition(":")
                if fault == "fail":
                    raise KeyError(prompt.turns[-1].text)
                if fault == "hold":
                    hold(prompt, Path(folder))
            return answer(prompts)

        self._listener.answer = faulty


def hold(prompt, folder):
    (folder / "holding").touch()
    while not (folder / "released").exists():
        if prompt.cancelled():
            (folder / "cancelled").touch()
            return
        time.sleep(0.02)


if __name__ == "__main__":
    application.ModelReplica = FaultyReplica
    main()
