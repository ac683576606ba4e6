from django import forms
from django.utils.translation import gettext_lazy as _

from accounts.forms import cleaned_name
from rules import limits
from rules.ids import new_id
from rules.registry import SYSTEMS


class NewCampaignForm(forms.Form):
    name = forms.CharField(
        label=_("Campaign name"),
        max_length=limits.NAME_LENGTH,
        widget=forms.TextInput(attrs={"autofocus": True}),
    )
    system = forms.ChoiceField(
        label=_("Game"),
        choices=lambda: [(key, system.name) for key, system in SYSTEMS.items()],
        initial=lambda: next(iter(SYSTEMS)),
    )
    key = forms.CharField(initial=new_id, required=False, widget=forms.HiddenInput)

    def clean_name(self) -> str:
        return cleaned_name(self.cleaned_data["name"])
