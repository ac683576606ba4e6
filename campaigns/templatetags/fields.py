from django import template
from django.utils.html import escape
from django.utils.safestring import SafeString, mark_safe

from rules.presenter import Context

register = template.Library()


@register.filter
def bind(field: Context) -> SafeString:
    """The attributes that make the outbox save an input, for a field that a `Presenter` made."""
    scale = f' data-scale="{escape(field["scale"])}"' if field["scale"] else ""
    return mark_safe(f'data-path="{escape(field["path"])}" data-seen="{field["seen"]}"{scale}')
