"""The only code that writes users, apart from Django's own password forms."""

from collections.abc import Callable

from django.contrib.auth.hashers import make_password
from django.db import transaction

from accounts.models import User, fold_name

# The apps above add what must happen, given a user's id, when any of their sign-ins ends.
WHEN_SIGNED_OUT: list[Callable[[str], None]] = []


def create_user(name: str, password: str, *, is_owner: bool = False) -> User:
    """Raises IntegrityError if the name, or the owner's place, was taken a moment ago."""
    hashed = make_password(password)
    with transaction.atomic():
        return User.objects.create(username=name, password=hashed, is_owner=is_owner)


def set_language(user: User, language: str) -> None:
    user.language = language
    user.save(update_fields=["language"])


def signed_out(user_id: str) -> None:
    """A new password ends the other sign-ins too."""
    for react in WHEN_SIGNED_OUT:
        react(user_id)


class NameTaken(Exception):
    pass


def make_demo_users(names: tuple[str, ...], password: str) -> list[User]:
    """Makes the accounts, or gives them this password again. A real person's account is never touched."""
    hashed, users = make_password(password), []
    with transaction.atomic():
        for name in names:
            user = User.objects.filter(folded_name=fold_name(name)).first() or User(username=name, is_demo=True)
            if not user.is_demo:
                raise NameTaken(user.username)
            user.password = hashed
            user.save()
            users.append(user)
    return users
