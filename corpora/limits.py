"""Size limits on input, so that a wrong file is refused before it exhausts memory."""

MAX_FILE_BYTES = 512 * 2**20
MAX_LINE_CHARACTERS = 1_000_000
MAX_UTTERANCE_CHARACTERS = 20_000
MAX_COLUMNS = 1_000
MAX_JSON_DEPTH = 32
MAX_FOLDER_DEPTH = 8
MAX_FILES = 20_000
MAX_PROBLEMS = 20
