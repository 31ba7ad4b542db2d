"""A training job: its plan, the Ray Train run, its checkpoints, and registering the model."""
