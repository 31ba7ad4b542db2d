"""One reader per format. Each yields raw conversations and records problems in a report."""
