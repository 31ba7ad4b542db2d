"""Scoring a responder on held-out conversations."""
