"""The one reply path that people talk to."""
