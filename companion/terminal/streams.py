"""Standard streams that never fail on a character, whatever the console's encoding."""

import codecs
import io
import sys
import unicodedata

_STAND_INS = str.maketrans("·→›×─│–—‘’“”…▸", "->>x-|--''\"\".>")


def _nearest(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeEncodeError)
    letters = error.object[error.start : error.end].translate(_STAND_INS)
    bare = (unicodedata.normalize("NFKD", letter)[0] for letter in letters)
    return "".join(letter if letter.isascii() else "?" for letter in bare), error.end


def forgive_encodings() -> None:
    codecs.register_error("nearest", _nearest)
    for stream, errors in ((sys.stdin, "replace"), (sys.stdout, "nearest"), (sys.stderr, "nearest")):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors=errors)
