"""Writing a file whole or not at all."""

import secrets
from pathlib import Path

from sketchkin.errors import InputError


def save(path: Path, content: bytes) -> None:
    """Makes the folders on the way. A failure leaves what was at the path as it was."""
    draft = path.resolve().with_name(f".{secrets.token_hex(8)}.part")
    try:
        draft.parent.mkdir(parents=True, exist_ok=True)
        try:
            draft.write_bytes(content)
            draft.replace(path.resolve())
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}") from error
