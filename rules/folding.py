"""Text as it is compared with what people type."""

import re
import unicodedata

_NOT_ASCII = re.compile(r"[^\x00-\x7f]")
# Letters that Unicode does not take apart, and signs that phones and word processors put in place of the plain ones.
# The browser gets this table too. It has no `casefold`, so the table also holds what `fold` does beyond `lower`.
PLAIN_LETTERS = (
    {"ø": "o", "đ": "d", "ð": "d", "þ": "th", "æ": "ae", "œ": "oe", "ħ": "h", "ı": "i", "ŧ": "t", "ŋ": "n"}
    | {"ł": "l", "ß": "ss", "ς": "σ"}
    | dict.fromkeys("‘’‚ʼʻ`′\N{ACUTE ACCENT}", "'")
    | dict.fromkeys("“”„«»", '"')
    | dict.fromkeys("‐–—−", "-")
    | dict.fromkeys("\N{SOFT HYPHEN}\N{ZERO WIDTH SPACE}\N{WORD JOINER}", "")
)
_TO_PLAIN = str.maketrans(PLAIN_LETTERS)


def fold(text: str) -> str:
    """Without case or accents. Unicode does not count the stroke of `ł` as one."""
    plain = unicodedata.normalize("NFKD", text).casefold().replace("ł", "l")
    for mark in filter(unicodedata.combining, set(_NOT_ASCII.findall(plain))):
        plain = plain.replace(mark, "")
    return plain


def fold_for_search(text: str) -> str:
    """As any keyboard can type it. Names that differ only in this way are still two names."""
    return fold(text.replace("\N{ACUTE ACCENT}", "'")).translate(_TO_PLAIN)
