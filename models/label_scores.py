from models.metrics import label_scores  # noqa: F401
