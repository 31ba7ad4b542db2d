"""`warmline forget` and `clean`. Each lists what it would delete, and deletes only with --yes."""

import sys
import time
from collections.abc import Sequence
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

from corpora.conversation import Conversation
from corpora.errors import InputError
from ray_jobs.options import Names, Reading, StorageLocation
from warmline.command_line import expand_options
from warmline.home import corpora_dir
from warmline.printing import AsJson, print_json, print_notices, replace_control_characters

if TYPE_CHECKING:
    from ray_jobs.cleanup.deletion import DeletionPlan

Yes = Annotated[bool, Option("--yes", help="Delete what is listed. This cannot be undone.")]


@expand_options
def forget(
    files: Annotated[
        list[str], Argument(metavar="FILE...", help="One person's conversations, in any format.")
    ],
    reading: Reading,
    keep: Annotated[
        Sequence[str],
        Option(metavar="NAME", help="Spare something that cannot be checked. May be repeated."),
    ] = (),
    user: Annotated[
        Sequence[str],
        Option(metavar="NAME", help="Their `user` in alerts and sessions. May be repeated."),
    ] = (),
    names: Names = None,
    storage: StorageLocation = None,
    yes: Yes = False,
    as_json: AsJson = False,
) -> None:
    """Delete the versions, runs and cached rows that were made from these conversations."""
    from corpora.reading import read_conversations
    from corpora.roles import name_key
    from ray_jobs.cleanup.care_records import names_in_records
    from ray_jobs.cleanup.forget import plan_forgetting
    from warmline.deidentification.masking import Masker, read_names
    from warmline.digests import TextIndex

    conversations: list[Conversation] = []
    known_names = read_names(names)
    users, participants = set(map(name_key, user)), set[str]()
    for file in files:
        parsed = read_conversations(file, reading, fetched=corpora_dir())
        if parsed.origin != "private":
            raise InputError(
                f"{file} is the bundled sample or a public corpus. Runs record only your own "
                "conversations, so these cannot be looked for."
            )
        print_notices("note", parsed.notes)
        conversations += parsed.conversations
        known_names += parsed.participants
        participants.update(map(name_key, parsed.participants))
    index = TextIndex(conversations, list(map(Masker(conversations, known_names), conversations)))
    plan = plan_forgetting(index, storage, keep)
    plan.deletions += names_in_records(lambda name, _: name_key(name) in users)
    # A file also names carers and other residents, whose records must stay as they are.
    others = participants - users
    plan.warnings += [
        f"{record.name} speaks in these files, and is named in the records of alerts or sessions. "
        "If that is the person to forget, give the name as --user."
        for record in names_in_records(lambda name, _: name_key(name) in others)
    ]
    _list_and_delete(plan, yes, as_json)


def clean(
    checkpoint_days: Annotated[
        float, Option(min=0, help="Keep an unfinished run's checkpoints for this many days.")
    ] = 7,
    name_days: Annotated[
        float, Option(min=0, help="Keep the names in alerts and sessions for this many days.")
    ] = 90,
    keep: Annotated[
        list[str] | None,
        Option(metavar="NAME", help="Spare a version, or a run's checkpoints. May be repeated."),
    ] = None,
    storage: StorageLocation = None,
    yes: Yes = False,
    as_json: AsJson = False,
) -> None:
    """Delete old candidates, old checkpoints and Ray's ended sessions. Champions stay."""
    from ray_jobs.cleanup.care_records import names_in_records
    from ray_jobs.cleanup.clean import plan_cleaning

    plan = plan_cleaning(storage, checkpoint_days, keep or ())
    oldest = time.time() - name_days * 86_400
    plan.deletions += names_in_records(lambda _, recorded: recorded < oldest)
    _list_and_delete(plan, yes, as_json)


def _list_and_delete(plan: "DeletionPlan", yes: bool, as_json: bool) -> None:
    lines = [f"{each.kind:<11} {each.name}: {each.reason}" for each in plan.deletions]
    listing = replace_control_characters("\n".join(lines)) or "There is nothing to delete."
    print(listing, file=sys.stderr if as_json else sys.stdout, flush=True)
    print_notices("warning", plan.warnings if yes else plan.obstacles + plan.warnings)
    if yes:
        plan.carry_out()
    if as_json:
        print_json({"deleted": yes, **plan.to_dict()})
    elif plan.deletions:
        print("Deleted." if yes else "Nothing was deleted. To delete all this, add --yes.")
