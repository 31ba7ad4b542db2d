"""A workload that is somebody's own training loop, paused between rounds."""

from abc import abstractmethod
from queue import Queue
from threading import Thread

from benchmarks.speed.harness import TimedWorkload


class PausedTraining(TimedWorkload):
    def start(self) -> None:
        """Run ``train`` in a thread, as far as its first pause."""
        self._paused, self._resume = Queue[bool](), Queue[bool]()
        thread = Thread(target=self._train_until_stopped)
        thread.start()
        self.callback(thread.join)
        self.callback(self._resume.put, False)
        try:
            self._wait()
        except BaseException:  # otherwise the loop would stay paused for ever
            self.close()
            raise

    @abstractmethod
    def train(self) -> None:
        """Run the loop, calling ``pause`` between rounds."""

    def pause(self) -> bool:
        """Wait for the next round, and return False if there is none."""
        self._paused.put(True)
        return self._resume.get()

    def resume(self) -> None:
        """Let the loop run to its next pause."""
        self._resume.put(True)
        self._wait()

    def _wait(self) -> None:
        if not self._paused.get():
            raise RuntimeError("The training ended; its error is above.")

    def _train_until_stopped(self) -> None:
        try:
            self.train()
        finally:
            self._paused.put(False)
