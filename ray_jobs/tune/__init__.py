"""The Ray Tune search: a sweep's plan, its stages, its trials and their record."""
