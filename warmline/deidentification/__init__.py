"""Masking the names, rooms and numbers in private conversations."""
