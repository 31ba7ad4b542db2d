"""What a session says to each kind of turn. Each function names lines in `lines.yaml`."""
