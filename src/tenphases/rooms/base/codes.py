"""Room codes: short, easy to say in English and in Russian, and read however they are typed."""

import unicodedata
from random import Random

LENGTH = 6
CIRCLE_ID_LENGTH = 12
SECRET_LENGTH = 20
"""A circle's link has its id, followed by a secret that the founder can replace."""

# Each letter looks the same in both alphabets. They are also chosen so that no Cyrillic letter
# is both the look-alike of one and, on the Russian layout, the key of another.
ALPHABET = "ABCKMPTX0123456789"

_LOOK_ALIKES = dict(zip("АВСКМРТХОOIL", "ABCKMPTX0011", strict=True))
_RUSSIAN_KEYS = dict(zip("ФИСЛЬЗЕЧ", "ABCKMPTX", strict=True))
_AS_MEANT = str.maketrans(_LOOK_ALIKES | _RUSSIAN_KEYS)


def new_code(random: Random, length: int = LENGTH) -> str:
    return "".join(random.choice(ALPHABET) for _ in range(length))


def read_code(typed: str, length: int = LENGTH) -> str | None:
    """The code that was meant, or None if the text cannot be one."""
    if len(typed) == length and not typed.strip(ALPHABET):
        return typed
    signs = filter(str.isalnum, unicodedata.normalize("NFKC", typed[:100]).upper())
    code = "".join(signs).translate(_AS_MEANT)
    return code if len(code) == length and not code.strip(ALPHABET) else None
