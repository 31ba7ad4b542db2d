"""Reading a corpus, and the Ray Data stages that prepare it: Jiagu, COMET and their cache."""
