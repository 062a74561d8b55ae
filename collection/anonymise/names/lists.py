"""The lists of names, places and everyday words that Faker maintains."""

import pkgutil
from functools import cache
from importlib import import_module
from typing import Any

from kohera.languages import Language


def locale_of(language: Language) -> str:
    return f"{language.code}_{language.region}"


def _provider(topic: str, locale: str = "") -> Any:
    return import_module(f"faker.providers.{topic}.{locale}".rstrip(".")).Provider


@cache
def personal_names(part: str, locale: str | None = None) -> frozenset[str]:
    """The "first" or "last" names of a locale, or of all locales, in lower case."""
    if locale is None:
        locales = pkgutil.iter_modules(import_module("faker.providers.person").__path__)
        return frozenset().union(*(personal_names(part, module.name) for module in locales))
    return frozenset(
        name.lower()
        for attribute, names in vars(_provider("person", locale)).items()
        if f"{part}_" in attribute and isinstance(names, tuple | list | dict)
        for name in names
        if isinstance(name, str) and name.replace("-", "").isalpha()
    )


def chinese_surnames() -> dict[str, float]:
    """Each surname, with a weight for how many people bear it."""
    return dict(_provider("person", "zh_CN").last_names)


@cache
def places(language: Language) -> frozenset[str]:
    """Countries, states and large towns, in lower case. Many are also somebody's name."""
    people = personal_names("first") | personal_names("last")
    home, american = _provider("address", locale_of(language)), _provider("address", "en_US")
    names = [*home.countries, *getattr(home, "cities", ()), *american.countries, *american.states]
    for module in pkgutil.iter_modules(import_module("faker.providers.address").__path__):
        provider = _provider("address", module.name)
        for attribute in ("cities", "city_names", "states", "provinces", "regions"):
            listed = getattr(provider, attribute, ())
            names += (
                name for name in listed if isinstance(name, str) and name.lower() not in people
            )
    names += (town for _, _, town, *_ in _provider("geo").land_coords)
    for country in _provider("date_time").countries:
        names += country.capital, *(zone.rpartition("/")[2] for zone in country.timezones)
    return frozenset(name.lower() for name in names)


@cache
def _everyday_english() -> frozenset[str]:
    provider = _provider("lorem", "en_US")
    words = set(provider.word_list).union(*provider.parts_of_speech.values())
    return frozenset(word.lower() for word in words)


def is_everyday_english(lower: str) -> bool:
    return not _everyday_english().isdisjoint((lower, lower.removesuffix("s")))
