"""Warmline trains, tunes and serves models that listen well."""
