"""What the models are told about words and the world: lexicons and commonsense."""
