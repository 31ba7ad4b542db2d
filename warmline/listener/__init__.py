"""The guarded reply path that people talk to: alerts, checks, retrieved replies and steering."""
