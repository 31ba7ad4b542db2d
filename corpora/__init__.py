"""Conversations, and the readers and writers of the files that hold them."""
