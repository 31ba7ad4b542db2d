"""What `warmline forget` and `warmline clean` delete. Nothing here imports Ray or torch."""
