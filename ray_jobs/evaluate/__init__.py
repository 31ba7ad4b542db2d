"""Scoring on Ray Data, the comparison with the champion, and the runs of a paper's table."""
