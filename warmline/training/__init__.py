"""The one training loop and its checkpoints. It needs torch alone, and knows nothing of Ray."""
