"""`warmline alerts`."""

from typer import Typer

alerts = Typer(help="Check that alerts reach the carers.", no_args_is_help=True)
