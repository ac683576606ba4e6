from django import forms
from django.utils.translation import gettext_lazy as _

from rules import limits
from rules.ids import new_id
from rules.registry import SYSTEMS
from rules.schema import clean_name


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
        if not (name := clean_name(self.cleaned_data["name"])):
            raise forms.ValidationError(self.fields["name"].error_messages["required"])
        return name
