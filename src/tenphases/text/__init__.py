"""Human language: the messages in `en.json` and `ru.json`, and reading typed lists of phases."""

from tenphases.text.lists.reading import read_phases
from tenphases.text.sentences import LANGUAGES, explain, messages, pick_language, plural_form, say

__all__ = ["LANGUAGES", "explain", "messages", "pick_language", "plural_form", "read_phases", "say"]
