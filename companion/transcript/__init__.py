"""A saved game as something to reread and share: one document, and a small writer for each format."""

from pathlib import Path

FOLDER = Path("transcripts")


def export_game(save: Path, format: str = "html") -> Path:
    """Write a whole game to a new file in transcripts/, under the current folder."""
    from companion.progress import Saved
    from companion.transcript.building import build
    from companion.transcript.formats import named

    return named(format).write_new(build(Saved.read(save)), FOLDER)
