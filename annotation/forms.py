from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from django import forms

from annotation.models import Item, Purpose, Status
from collection.anonymise import KINDS
from collection.forms import TableForm
from collection.models import Split
from collection.orders import Order
from kohera.errors import KoheraError
from kohera.projects.guidelines import Wording

MOST_LABELS = 30


def valid(form: forms.Form) -> dict[str, Any]:
    """The data of a form that is never shown again with its errors."""
    if not form.is_valid():
        name, (problem, *_) = next(iter(form.errors.items()))
        raise KoheraError(f"{form[name].label}: {problem}")
    return form.cleaned_data


def _level_field(wording: Wording, **options: Any) -> forms.TypedChoiceField:
    choices = [
        ("", "—"),
        *((level.value, f"{level.value} {level.name}") for level in wording.levels),
    ]
    return forms.TypedChoiceField(choices=choices, coerce=int, empty_value=None, **options)


class FilterForm(forms.Form):
    search = forms.CharField(required=False, max_length=200, widget=forms.SearchInput)
    domain = forms.ChoiceField(required=False)
    split = forms.ChoiceField(required=False, choices=[("", "Any"), *Split.choices])
    status = forms.ChoiceField(required=False, choices=[("", "Any"), *Status.choices])

    def __init__(self, data: Any, domains: Sequence[str]) -> None:
        super().__init__(data)
        self.fields["domain"].choices = [("", "Any"), *zip(domains, domains, strict=True)]  # type: ignore[attr-defined]


class MaskForm(forms.Form):
    words = forms.CharField(max_length=1000, help_text="Select them in the text, or type them.")
    kind = forms.ChoiceField(choices=KINDS)


class PurposeForm(forms.Form):
    def __init__(self, data: Any, wording: Wording, item: Item) -> None:
        super().__init__(data)
        self.fields = {
            "purpose": forms.ChoiceField(
                label="Use as", choices=Purpose.choices, initial=item.purpose
            ),
            "answer": _level_field(
                wording, label="Right rating", required=False, initial=item.answer
            ),
            "explanation": forms.CharField(
                required=False,
                max_length=2000,
                initial=item.explanation,
                help_text="Shown after a practice text.",
            ),
        }


class DecisionForm(forms.Form):
    text = forms.RegexField(r"^t[0-9a-f]{10}$")
    rating = forms.IntegerField(required=False)


class EraseForm(forms.Form):
    ids = forms.CharField(
        label="Ids or source ids, one to a line", widget=forms.Textarea({"rows": 4})
    )


class CompareForm(forms.Form):
    before = forms.IntegerField()
    after = forms.IntegerField()


class LoadForm(TableForm):
    field_order = ["split", "as_is", "model_labelled"]
    split = forms.ChoiceField(
        required=False, choices=[("", "As the file says, or let Kohera choose"), *Split.choices]
    )
    as_is = forms.BooleanField(
        label="Keep every row as it is",
        required=False,
        help_text="For published data only. The texts are not cleaned, filtered or anonymised.",
    )
    model_labelled = forms.BooleanField(label="A model gave these ratings", required=False)
    labels: Sequence[str] = ()

    def add_labels(self, labels: Sequence[str], wording: Wording) -> None:
        """Ask which level each of the file's label names means."""
        self.labels = labels[:MOST_LABELS]
        known = {name.casefold(): value for value, name in wording.names.items()}
        pickers = {
            f"label:{name}": _level_field(
                wording, label=f"“{name[:60]}” means", initial=known.get(name.casefold())
            )
            for name in self.labels
        }
        self.fields = pickers | self.fields

    def order(self, source: str, path: object = "") -> Order:
        levels = {name: self.cleaned_data.pop(f"label:{name}") for name in self.labels}
        return replace(super().order(source, path), levels=levels)
