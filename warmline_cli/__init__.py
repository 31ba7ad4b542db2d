"""The `warmline` command: options and printing."""
