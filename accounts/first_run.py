"""The link that makes the owner's account. It comes from the secret key, and works until there is an owner."""

from django.utils.crypto import constant_time_compare, salted_hmac

from accounts.models import User


def is_pending() -> bool:
    return not User.objects.filter(is_owner=True).exists()


def token() -> str:
    return salted_hmac("tablekeep.first_run", "owner", algorithm="sha256").hexdigest()[:32]


def accepts(given: str) -> bool:
    return constant_time_compare(given, token()) and is_pending()
