"""The model families and the interfaces that they share. PyTorch and transformers only."""

# Many projects have a package called `models`. This mark tells ours from theirs.
IS_WARMLINE = True
