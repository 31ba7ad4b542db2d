"""The model families and the interfaces that they share. PyTorch and transformers only."""
