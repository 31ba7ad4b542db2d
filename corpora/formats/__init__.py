"""One reader a format. Each yields drafts and tells the report what is wrong."""
