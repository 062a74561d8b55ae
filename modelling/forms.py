from typing import Any

from django import forms

from kohera.errors import KoheraError
from kohera.limits import TEXT_CHARACTERS
from kohera.projects.models import Project
from modelling.curating import MOST_MOVED, STRATEGIES
from modelling.orders import Order
from modelling.recipes import MOST_SEEDS, RECIPES, Family, automatic, offered_encoders


def offered_orders(project: Project, recipes: list[str], seeds: int, encoder: str) -> list[Order]:
    """What a page or the API may ask for. No recipe means all that a new release trains."""
    offered = offered_encoders(project.language_code)
    if encoder and encoder not in offered:
        raise KoheraError(
            "That encoder is not on offer. The server's operator lists them in KOHERA_ENCODERS."
        )
    return [Order(name, seeds, encoder) for name in dict.fromkeys(recipes or automatic(*Family))]


class RetrainForm(forms.Form):
    recipe = forms.ChoiceField(
        required=False,
        help_text="Without a GPU, fine-tuning and pretraining take minutes to hours.",
        choices=[
            ("", "All that a new release trains"),
            *(
                (
                    group,
                    [(name, each.title) for name, each in RECIPES.items() if each.group == group],
                )
                for group in dict.fromkeys(recipe.group for recipe in RECIPES.values())
            ),
        ],
    )
    seeds = forms.IntegerField(
        required=False,
        min_value=1,
        max_value=MOST_SEEDS,
        help_text="Leave it empty for five with the baselines and one for fine-tuning.",
    )
    encoder = forms.ChoiceField(required=False, help_text="For the probe and fine-tuning.")

    def __init__(self, project: Project, *args: Any) -> None:
        super().__init__(*args)
        self.project = project
        _default, *others = offered_encoders(project.language_code)
        choices = [("", "The recipe's own"), *zip(others, others, strict=True)]
        self.fields["encoder"].choices = choices  # type: ignore[attr-defined]
        if not others:
            self.fields["encoder"].widget = forms.HiddenInput()

    def orders(self) -> list[Order]:
        recipe, seeds, encoder = (self.cleaned_data[name] for name in self.fields)
        return offered_orders(self.project, [recipe] if recipe else [], seeds or 0, encoder)


class ScoreForm(forms.Form):
    text = forms.CharField(
        max_length=TEXT_CHARACTERS,
        widget=forms.Textarea({"rows": 9}),
        help_text="The text is scored and then forgotten.",
    )

    def __init__(self, *args: Any) -> None:
        super().__init__(*args)
        # A browser would cut a pasted text to this length without a word.
        del self.fields["text"].widget.attrs["maxlength"]


class PrioritiseForm(forms.Form):
    strategy = forms.ChoiceField(
        label="Put first",
        choices=list(STRATEGIES.items()),
        initial="uncertain",
        widget=forms.RadioSelect,
    )
    count = forms.IntegerField(label="How many", initial=50, min_value=1, max_value=MOST_MOVED)
