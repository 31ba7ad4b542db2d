"""Search spaces for Ray Tune, and their objectives."""
