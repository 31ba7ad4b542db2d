"""Guided sessions of cognitive stimulation."""
