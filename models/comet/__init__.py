"""Our own COMET: a small sequence-to-sequence model, fine-tuned on ATOMIC."""
