from django.apps import AppConfig
from django.urls import register_converter
from django.urls.converters import StringConverter

from rules import ids


class IdConverter(StringConverter):
    regex = ids.PATTERN


class AccountsConfig(AppConfig):
    name = "accounts"

    def ready(self) -> None:
        register_converter(IdConverter, "id")
