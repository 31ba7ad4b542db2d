from models.config import config_from  # noqa: F401
