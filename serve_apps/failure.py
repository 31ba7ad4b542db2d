"""Recording a fault without recording what anybody said."""

import logging
import traceback

log = logging.getLogger("ray.serve")


def log_without_text(error: BaseException) -> None:
    """An exception's message may quote the conversation. Its type and its frames cannot."""
    frames = "".join(traceback.format_tb(error.__traceback__))
    log.error("A request failed with %s:\n%s", type(error).__name__, frames)
