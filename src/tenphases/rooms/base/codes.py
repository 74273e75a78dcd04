"""Room codes, which are short, easy to say in English and Russian, and tolerant of mistyping."""

import unicodedata
from random import Random

LENGTH = 6
CIRCLE_ID_LENGTH = 12
SECRET_LENGTH = 20
"""The length of the secret that follows a circle's id in its link. The founder can replace it."""

# Each letter looks the same in both alphabets. They are also chosen so that no Cyrillic letter
# is both the look-alike of one and, on the Russian layout, the key of another.
ALPHABET = "ABCKMPTX0123456789"

_LOOK_ALIKES = dict(zip("АВСКМРТХОOIL", "ABCKMPTX0011", strict=True))
_RUSSIAN_KEYS = dict(zip("ФИСЛЬЗЕЧ", "ABCKMPTX", strict=True))
_AS_MEANT = str.maketrans(_LOOK_ALIKES | _RUSSIAN_KEYS)


def new_code(random: Random, length: int = LENGTH) -> str:
    return "".join(random.choice(ALPHABET) for _ in range(length))


def read_code(typed: str, length: int = LENGTH) -> str | None:
    """Return the room code that the `typed` text stands for, or None if it cannot be a code.

    Case, punctuation, look-alike letters and a Russian keyboard layout are all corrected for.
    """
    if len(typed) == length and not typed.strip(ALPHABET):
        return typed
    signs = filter(str.isalnum, unicodedata.normalize("NFKC", typed[:100]).upper())
    code = "".join(signs).translate(_AS_MEANT)
    return code if len(code) == length and not code.strip(ALPHABET) else None
