"""Evaluation on held-out conversations: metrics, floors, intervals, reports and human ratings."""
