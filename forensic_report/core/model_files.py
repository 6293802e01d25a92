"""The language model's files. Fetching them is the only use that this package makes of a network."""

import hashlib
import os
from functools import cache
from pathlib import Path

from forensic_report.core.errors import InputError

NAME, REVISION = "FacebookAI/roberta-base", "e2da8e2f811d1448a5b465c236feacd80ffbac7b"
WEIGHTS, VOCABULARY = "model.safetensors", "tokenizer.json"
DIGESTS = {
    VOCABULARY: "847bbeab6174d66a88898f729d52fa8d355fafe1bea101cf960dd404581df70e",
    WEIGHTS: "5bde1d28afb363d0103324efeb5afc8b2b397fe5e04beabb9b1ef355255ade81",
}
FOLDER_VARIABLE = "FORENSIC_REPORT_MODEL"
_FROM_A_FOLDER = (
    "On a machine that can reach huggingface.co, run `forensic-report model --out DIR`; "
    f"copy that folder here, and set {FOLDER_VARIABLE} to its path."
)


def model_folder() -> Path:
    """The folder that the user names, or else the usual Hugging Face cache, fetched if need be. Checked by digest."""
    return _checked_folder(os.environ.get(FOLDER_VARIABLE, ""))


@cache
def _checked_folder(named: str) -> Path:
    paths = {file: Path(named, file) if named else _fetch(file) for file in DIGESTS}
    for file, path in paths.items():
        if not path.is_file():
            raise InputError(path, "this file of the language model is missing", _FROM_A_FOLDER)
        with path.open("rb") as content:
            if hashlib.file_digest(content, "sha256").hexdigest() != DIGESTS[file]:
                remedy = _FROM_A_FOLDER if named else f"Delete {path.resolve()}, then run `forensic-report model`."
                raise InputError(path, "this file of the language model has been altered or damaged", remedy)
    return paths[WEIGHTS].parent


def _fetch(file: str) -> Path:
    os.environ.setdefault("HF_HUB_DISABLE_TELEMETRY", "1")
    from huggingface_hub import hf_hub_download, try_to_load_from_cache

    if isinstance(kept := try_to_load_from_cache(NAME, file, revision=REVISION), str):
        return Path(kept)
    try:
        return Path(hf_hub_download(NAME, file, revision=REVISION, token=False))
    except Exception as error:  # The library passes on many kinds of failure from its network clients.
        remedy = f"Connect, and run `forensic-report model`. Or else: {_FROM_A_FOLDER}"
        raise InputError(NAME, "the language model is missing, and could not be fetched", remedy) from error
