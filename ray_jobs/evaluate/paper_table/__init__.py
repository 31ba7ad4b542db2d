"""The runs behind a paper's table."""
