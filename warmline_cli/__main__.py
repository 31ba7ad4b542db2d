"""`python -m warmline_cli` is the `warmline` command."""

from warmline_cli.main import main

main()
