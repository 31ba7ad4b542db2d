"""Reading the sessions' files, and checking them with messages that name the line."""

import os
import re
from base64 import b64encode
from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path

import yaml

from corpora.errors import InputError, did_you_mean
from corpora.text_file import read_text
from warmline.activities.activity import VARIETIES, Activity, Answer, Picture, Session, Step
from warmline.activities.position import Wording, recognise
from warmline.language import tokenize

FORMAT_VERSION = "1"
# The therapy's fourteen themes, in its order.
THEMES = (
    *("physical-games", "sounds", "childhood", "food", "current-affairs", "faces-and-scenes"),
    *("word-association", "being-creative", "categorising", "orientation", "money"),
    *("number-games", "word-games", "quiz"),
)
_PACKAGE = Path(__file__).parent
_MEDIA_TYPES = {".svg": "svg+xml", ".png": "png", ".jpg": "jpeg", ".jpeg": "jpeg", ".webp": "webp"}
_MAX_PICTURE_BYTES = 2**20
_MAX_ANSWERS = 4
# A shorter prompt could be found by chance in another turn.
_MIN_PROMPT_TOKENS = 5
_QUESTION_MARK = re.compile("[?？]")
_SENTENCE_END = re.compile("[.!?。！？…][\"'”’」』)）]?$")
_BOOLEANS = {"yes": True, "true": True, "no": False, "false": False}


def load_activities(own: Mapping[str, Activity] | None = None) -> dict[str, Activity]:
    """Return Warmline's sessions by id, with a home's own in place of any of the same name."""
    built_in = {theme: _built_in(theme) for theme in THEMES}
    return {**built_in, **(own_activities({}) if own is None else own)}


def own_activities(present: Mapping[str, Activity]) -> Mapping[str, Activity]:
    """Read the folder that WARMLINE_ACTIVITIES names. A file that cannot be used is an error.

    An unset variable keeps the ``present`` sessions, and an empty one clears them.
    """
    if not (folder := os.environ.get("WARMLINE_ACTIVITIES")):
        return present if folder is None else {}
    own: dict[str, Activity] = {}
    for path in _session_files(folder):
        activity = _SessionFile(path).activity(read_text(path))
        if own.setdefault(activity.id, activity) is not activity:
            raise InputError(f"{path} is a second file for the session {activity.id!r}.")
    return own


@cache
def _built_in(theme: str) -> Activity:
    path = _PACKAGE / "sessions" / f"{theme}.yaml"
    return _SessionFile(path).activity(path.read_text(encoding="utf-8"))


def _session_files(folder: str) -> list[Path]:
    name = f"WARMLINE_ACTIVITIES names {folder}"
    try:
        # Editors and macOS leave hidden copies beside a file.
        paths = sorted(p for p in Path(folder).expanduser().iterdir() if p.name[0] not in ".~")
    except OSError as error:
        raise InputError(f"{name}, but it cannot be read as a folder: {error.strerror}.") from None
    for path in paths:
        if path.name.lower().endswith((".yaml.txt", ".yml.txt")):
            raise InputError(f"{path} was saved with .txt after its name. Rename it {path.stem}.")
    if not (paths := [path for path in paths if path.suffix.lower() in (".yaml", ".yml")]):
        raise InputError(f"{name}, but it has no .yaml file.")
    return paths


class _SessionFile:
    """Reads YAML's nodes, which know their lines and leave `no`, `007` and `1:30` as text."""

    def __init__(self, path: Path) -> None:
        self._path = path

    def activity(self, text: str) -> Activity:
        try:
            root = yaml.compose(text, yaml.CBaseLoader)
        except yaml.YAMLError as error:
            where = str(error).replace('in "<unicode string>",', "at")
            raise InputError(
                f"{self._path} is not valid YAML: {' '.join(where.split())}. Indent with spaces, "
                "end a key with ': ', and quote a text that has ': ' or starts with a quote."
            ) from None
        if root is None:
            raise InputError(f"{self._path} is empty.")
        fields = self._fields(root, "the file", (), ("format_version", *VARIETIES))
        if (version := fields.get("format_version")) and version.value != FORMAT_VERSION:
            raise self._error(version, f"this Warmline reads only format_version {FORMAT_VERSION}.")
        sessions = {v: self._session(fields[v], v) for v in VARIETIES if v in fields}
        if not sessions:
            raise self._error(root, f"the file needs one of {', '.join(VARIETIES)}.")
        return Activity(self._path.stem.lower(), sessions)

    def _session(self, node: yaml.Node, variety: str) -> Session:
        required = ("title", "greeting", "orientation", "warm_up", "main", "goodbye")
        fields = self._fields(node, variety, required, ("pictures",))
        pictures = self._pictures(fields["pictures"]) if "pictures" in fields else {}
        if not isinstance(main := fields["main"], yaml.SequenceNode) or not main.value:
            raise self._error(main, "main must be a list of steps, each starting with '- ask:'.")
        middle = [fields["orientation"], fields["warm_up"], *main.value]
        cover = next(iter(pictures.values()), None)
        steps = (
            Step(self._prompt(fields["greeting"], "greeting"), picture=cover),
            *(self._step(step, pictures) for step in middle),
            Step(self._prompt(fields["goodbye"], "goodbye", questions=0)),
        )
        self._check_distinct(steps, [fields["greeting"], *middle, fields["goodbye"]])
        return Session(self._text(fields["title"], "title"), steps)

    def _step(self, node: yaml.Node, pictures: dict[str, Picture]) -> Step:
        required = ("ask", "answers", "other", "easier")
        fields = self._fields(node, "a step", required, ("picture", "movement"))
        picture = self._choice(fields, "picture", list(pictures))
        return Step(
            self._prompt(fields["ask"], "ask"),
            self._answers(fields["answers"]),
            self._sentence(fields["other"], "other"),
            self._prompt(fields["easier"], "easier"),
            pictures.get(picture),
            _BOOLEANS.get(self._choice(fields, "movement", list(_BOOLEANS)), False),
        )

    def _answers(self, node: yaml.Node) -> tuple[Answer, ...]:
        answers: list[Answer] = []
        owners: dict[tuple[str, ...], str] = {}
        for key, reply in self._mapping(node, "answers").items():
            words = tuple(word.strip() for word in re.split("[/／]", key))
            for word in words:
                if not (tokens := tuple(tokenize(word))):
                    raise self._error(reply, f"{key!r} needs a word on each side of every '/'.")
                if owners.setdefault(tokens, key) != key:
                    raise self._error(reply, f"{word!r} belongs to two answers of this step.")
            answers.append(Answer(words, self._sentence(reply, f"the reply to {words[0]!r}")))
        if not 1 <= len(answers) <= _MAX_ANSWERS:
            raise self._error(node, f"a step takes from 1 to {_MAX_ANSWERS} answers.")
        return tuple(answers)

    def _pictures(self, node: yaml.Node) -> dict[str, Picture]:
        pictures = {}
        for name, description in self._mapping(node, "pictures").items():
            if Path(name).name != name or not (kind := _MEDIA_TYPES.get(Path(name).suffix.lower())):
                endings = ", ".join(_MEDIA_TYPES)
                raise self._error(description, f"{name!r} must be a file's name, with {endings}.")
            paths = (folder / name for folder in (self._path.parent, _PACKAGE / "pictures"))
            if not (path := next(filter(Path.is_file, paths), None)):
                raise self._error(description, f"there is no picture {name!r} beside this file.")
            if path.stat().st_size > _MAX_PICTURE_BYTES:
                raise self._error(description, f"{name} is over 1 MiB. Save a smaller copy.")
            pictures[name] = Picture(
                f"data:image/{kind};base64,{b64encode(path.read_bytes()).decode()}",
                self._sentence(description, f"the description of {name}"),
            )
        return pictures

    def _check_distinct(self, steps: Sequence[Step], nodes: Sequence[yaml.Node]) -> None:
        """A session's place is found from its prompts, so no other text may pass for one."""
        for index, (step, node) in enumerate(zip(steps, nodes, strict=True)):
            replies = [step.other, *(answer.reply for answer in step.answers)]
            expected = [(step.prompt, (index, False)), (step.easier, (index, True))]
            for text, place in [*expected, *((reply, None) for reply in replies)]:
                if text and (found := recognise(Wording(text), steps)) and found[1:] != place:
                    line = nodes[found.step].start_mark.line + 1
                    raise self._error(
                        node,
                        f"{text!r} is too like a prompt of the step at line {line}. Reword it.",
                    )

    def _prompt(self, node: yaml.Node, name: str, questions: int = 1) -> str:
        text = self._sentence(node, name, questions)
        if len(tokenize(text)) < _MIN_PROMPT_TOKENS:
            raise self._error(node, f"{name} needs {_MIN_PROMPT_TOKENS} words or characters.")
        return text

    def _sentence(self, node: yaml.Node, name: str, questions: int = 0) -> str:
        text = self._text(node, name)
        if not _SENTENCE_END.search(text):
            hint = "If it has ' #', put it in quotes: YAML drops what follows."
            raise self._error(node, f"{name} must end with a full stop or other mark. {hint}")
        if len(_QUESTION_MARK.findall(text)) != questions:
            rule = "must ask exactly one question" if questions else "cannot ask a question"
            raise self._error(node, f"{name} {rule}, so that no turn holds two.")
        return text

    def _choice(self, fields: dict[str, yaml.Node], key: str, choices: Sequence[str]) -> str:
        if key not in fields:
            return ""
        text = self._text(fields[key], key)
        if choice := next((c for c in choices if c.lower() == text.lower()), None):
            return choice
        listed = ", ".join(choices) or "those under pictures"
        raise self._error(fields[key], f"{key} is {text!r}, but must be one of {listed}.")

    def _text(self, node: yaml.Node, name: str) -> str:
        if not isinstance(node, yaml.ScalarNode) or not tokenize(node.value):
            raise self._error(node, f"{name} must be a text. Quote one that starts with [ or {{.")
        # YAML joins a wrapped text with spaces, which Chinese does not have.
        return re.sub("(?<=[\u3000-\uffef]) (?=[\u3000-\uffef])", "", " ".join(node.value.split()))

    def _fields(
        self, node: yaml.Node, name: str, required: Sequence[str], optional: Sequence[str]
    ) -> dict[str, yaml.Node]:
        fields, allowed = self._mapping(node, name), (*required, *optional)
        for key, _ in node.value:
            if key.value not in allowed:
                cause = f"{name} has the key {key.value!r}, and takes only {', '.join(allowed)}."
                raise self._error(key, cause + did_you_mean(key.value, allowed))
        if missing := [key for key in required if key not in fields]:
            raise self._error(node, f"{name} lacks {', '.join(missing)}.")
        return fields

    def _mapping(self, node: yaml.Node, name: str) -> dict[str, yaml.Node]:
        if not isinstance(node, yaml.MappingNode):
            raise self._error(node, f"{name} must be `key: text` lines, with ': ' and not '：'.")
        values = {}
        for key, value in node.value:
            if (text := self._text(key, "a key")) in values:
                raise self._error(key, f"{name} has {text!r} twice.")
            values[text] = value
        return values

    def _error(self, node: yaml.Node, cause: str) -> InputError:
        return InputError(f"{self._path}, line {node.start_mark.line + 1}: {cause}")
