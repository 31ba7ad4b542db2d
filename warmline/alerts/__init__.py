"""Finding an emergency in a person's words, keeping the alert, and delivering it to a carer."""

# Where a turn is of several kinds, the earliest of these wins. A home may add kinds of its own.
ALERT_KINDS = ("self_harm", "fire", "medical", "abuse", "medication", "wandering")
