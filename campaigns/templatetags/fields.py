"""Filters that word the rules' messages, and the controls on every row of a sheet, for which includes are too slow."""

from collections.abc import Mapping
from html import escape
from urllib.parse import quote

from django import template
from django.utils.html import json_script
from django.utils.safestring import SafeString, mark_safe

from accounts.language import current_wording
from rules.core.messages import Sayable
from rules.core.presenter import Context
from rules.folding import PLAIN_LETTERS

register = template.Library()


@register.filter
def say(thing: Sayable) -> str:
    return current_wording().say(thing)


@register.filter
def say_each(names: Mapping[object, Sayable]) -> list[tuple[object, str]]:
    """Each key with its worded value. In a template, `names.items` would find a key called "items" first."""
    return [(key, say(name)) for key, name in names.items()]


@register.simple_tag
def plain_letters() -> SafeString:
    """For the script that narrows a list."""
    return json_script(PLAIN_LETTERS, "plain-letters")


@register.filter
def bind(field: Context) -> SafeString:
    """The attributes that make the outbox save an input, for a field that a `Presenter` made."""
    scale = f' data-scale="{escape(field["scale"])}"' if field["scale"] else ""
    return mark_safe(f'data-path="{escape(field["path"])}" data-seen="{escape(field["seen"])}"{scale}')


@register.filter
def stepper(field: Context, label: str) -> SafeString:
    return _stepper(field, label, f' id="at-{escape(field["path"])}"')


@register.filter
def stepper_of(field: Context, owner: str) -> SafeString:
    """A stepper with no id, for a page that shows the same field of several characters."""
    return _stepper(field, f"{owner}: {field['label']}", "")


def _stepper(field: Context, label: str, anchor: str) -> SafeString:
    name, value = escape(str(label)), escape(field["value"])
    # A phone's number pad has no minus and no letters.
    keyboard = "" if field.get("needs_full_keyboard") else ' inputmode="numeric"'
    return mark_safe(
        '<div class="stepper level">'
        f'<button type="button" class="button square icon-minus" data-step="-1" aria-label="{name} −1"></button>'
        f'<input class="number"{anchor} {bind(field)} value="{value}" aria-label="{name}"'
        f' autocomplete="off"{keyboard}>'
        f'<button type="button" class="button square icon-plus" data-step="1" aria-label="{name} +1"></button></div>'
    )


@register.filter
def explained(value: Context) -> SafeString:
    """A total that opens to show its lines."""
    total = escape(value["total"])
    lines = "".join(f"<dt>{escape(line['label'])}</dt><dd>{escape(line['amount'])}</dd>" for line in value["lines"])
    notes = "".join(f'<dt class="aside">{escape(note)}</dt><dd class="aside"></dd>' for note in value["notes"])
    return mark_safe(
        f'<details class="explained"><summary>{total}</summary><dl>{lines}'
        f'<dt class="sum">{escape(value["sum_label"])}</dt><dd class="sum">{total}</dd>{notes}</dl></details>'
    )


@register.simple_tag
def roll_buttons(buttons: Context, name: str, roll_url: str, panel_url: str) -> SafeString:
    """Two buttons: one shows the chance and opens the roll's set-up, and the other rolls at once if it can."""
    what, label, chance = escape(buttons["what"]), escape(name), escape(buttons["chance"])
    opens = f'data-panel="{escape(panel_url)}?what={quote(buttons["what"])}"'
    rolls = f'form="act" formaction="{escape(roll_url)}" name="what" value="{what}"'
    return mark_safe(
        f'<span class="rolls"><button class="plain quiet{"" if chance else " square icon-sliders-horizontal"}"'
        f' {opens} aria-label="{escape(buttons["set_up"])}: {label} {chance}">{chance}</button>'
        f'<button class="plain square icon-dices" {opens if buttons.get("needs_form") else rolls}'
        f' aria-label="{escape(buttons["roll"])}: {label}"></button></span>'
    )
