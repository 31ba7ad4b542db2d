"""Bundles: folders that reply by themselves, offline, from anywhere."""
