"""Loading a bundle's responder in fp32 or in int8. Importing this module needs no torch."""

from corpora.errors import InputError
from models.responder import Request, Responder
from warmline.bundle.bundle import Bundle

PRECISIONS = ("fp32", "int8")
_CALIBRATION_CONVERSATIONS = 4


def check_precision(precision: object) -> None:
    if precision not in PRECISIONS:
        raise InputError(f"precision is {precision!r}, but must be {' or '.join(PRECISIONS)}.")


def load_responder(bundle: Bundle, device: str, precision: str) -> Responder:
    check_precision(precision)
    if precision == "fp32":
        return bundle.load_model(device)
    from corpora.loading import load_corpus
    from corpora.samples import sample_path
    from models.int8 import quantise, require_int8
    from warmline.bundle.families import family_of_sample

    require_int8(device)
    responder: Responder = bundle.load_model(device)
    # Calibrating on the bundled sample keeps the result independent of the user's data.
    path = sample_path(family_of_sample(bundle.language))
    sample = load_corpus(path, limit=_CALIBRATION_CONVERSATIONS).train
    requests = []
    for conversation in sample:
        turns, position = conversation.turns, conversation.reply_positions[:2][-1]
        requests.append(
            Request(turns[:position], candidates=(turns[position].text,), generate=False)
        )
    quantise(responder, requests)
    return responder
