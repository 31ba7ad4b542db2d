"""Loading a bundle's responder in fp32 or in int8. Importing this module needs no torch."""

from corpora.errors import InputError
from models.responder import Request, Responder
from warmline.bundle.bundle import Bundle
from warmline.bundle.families import family_of_sample

PRECISIONS = ("fp32", "int8")
_CALIBRATION_CONVERSATIONS = 4


def check_precision(precision: object) -> None:
    if precision not in PRECISIONS:
        raise InputError(f"precision is {precision!r}, but must be {' or '.join(PRECISIONS)}.")


def load_responder(bundle: Bundle, device: str, precision: str) -> Responder:
    """Load a model to talk to. Unlike ``bundle.load_model``'s, it cannot be trained or saved."""
    from models.fp16 import pack
    from models.int8 import quantise, require_int8

    check_precision(precision)
    if precision == "int8":
        require_int8(device)
    responder: Responder = bundle.load_model(device)
    if precision == "int8":
        quantise(responder, _calibration_requests(bundle))
    elif device == "cpu":
        pack(responder)
    responder.keep_prefixes()
    return responder


def _calibration_requests(bundle: Bundle) -> list[Request]:
    from corpora.loading import load_corpus
    from corpora.samples import sample_path

    # Calibrating on the bundled sample keeps the result independent of the user's data.
    path = sample_path(family_of_sample(bundle.language))
    sample = load_corpus(path, limit=_CALIBRATION_CONVERSATIONS).train
    requests = []
    for conversation in sample:
        turns, position = conversation.turns, conversation.reply_positions[:2][-1]
        requests.append(
            Request(turns[:position], candidates=(turns[position].text,), generate=False)
        )
    return requests
