"""The user's own large language model, behind an API or on this machine."""
