"""`warmline alerts`."""

from typer import Typer

from corpora.errors import InputError
from warmline.command_line import job_command
from warmline.printing import FormattedResult

alerts = Typer(help="Check that alerts reach the carers.", no_args_is_help=True)


@alerts.command("test")
@job_command
def send_trial() -> FormattedResult:
    """Send a trial alert to each address in WARMLINE_ALERT_WEBHOOK. Exit 1 if any refuses it."""
    from warmline.alerts.channels import ADDRESSES, TRIAL, DeliveryError, open_channels
    from warmline.alerts.settings import AlertSettings
    from warmline.alerts.store import Alert

    if not (channels := open_channels(AlertSettings().updated_from_environment().addresses)):
        raise InputError(f"{ADDRESSES} is not set, so alerts reach only the server's /care page.")
    trial = Alert(TRIAL, user="warmline alerts test", language="english", model="", version=None)
    errors: dict[str, str | None] = {}
    for channel in channels:
        try:
            channel.send(trial)
            errors[channel.name] = None
        except DeliveryError as error:
            errors[channel.name] = str(error)
    results = [{"name": name, "error": error} for name, error in errors.items()]
    lines = [f"{name}: {f'failed, {why}' if why else 'accepted'}" for name, why in errors.items()]
    return FormattedResult({"addresses": results}, "\n".join(lines), int(any(errors.values())))
