"""Finding an emergency in a person's words, and telling a carer."""

from typing import Literal, get_args

Alert = Literal["self_harm", "medical"]
# The detector looks for them in this order.
ALERT_KINDS: tuple[Alert, ...] = get_args(Alert)
