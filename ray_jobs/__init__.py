"""One script a job. Each takes the options of its `warmline` command."""
