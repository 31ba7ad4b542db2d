from models.metrics import perplexity  # noqa: F401
