"""Having a large model write labelled conversations."""
