"""Random public ids, which say nothing about order or count."""

import secrets

LENGTH = 12
PATTERN = f"[a-z0-9]{{{LENGTH}}}"
_ALPHABET = "abcdefghijkmnpqrstuvwxyz23456789"


def new_id() -> str:
    return "".join(_ALPHABET[byte % len(_ALPHABET)] for byte in secrets.token_bytes(LENGTH))
