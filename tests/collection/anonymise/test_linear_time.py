"""Linear time, shown without a clock: by the patterns' structure and by counting work."""

import re
import sys
from re import _constants, _parser

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from collection.anonymise import Anonymiser, find_identifiers
from collection.anonymise.identifiers import PATTERNS
from kohera.languages import LANGUAGES

REPEATS = _constants.MAX_REPEAT, _constants.MIN_REPEAT, _constants.POSSESSIVE_REPEAT


def every_regex():
    for patterns in PATTERNS.values():
        for pattern in patterns:
            yield from (pattern.regex, *pattern.needs)
    for name, module in list(sys.modules.items()):
        if name.startswith("collection.anonymise"):
            yield from (value for value in vars(module).values() if isinstance(value, re.Pattern))


def most_steps(parsed):
    """A bound on the work at one position: the ways to match, and the steps to try them all."""
    ways, steps = 1, 0
    for operator, argument in parsed:
        if operator in REPEATS:
            low, high, body = argument
            assert high != _constants.MAXREPEAT, "unbounded quantifier"
            inner, cost = most_steps(body)
            if operator is _constants.POSSESSIVE_REPEAT:
                choices, cost = 1, cost * high
            else:
                choices = sum(inner**count for count in range(low, high + 1))
                cost *= sum(inner**count for count in range(high))
        elif operator is _constants.BRANCH:
            choices, cost = map(sum, zip(*map(most_steps, argument[1]), strict=True))
        elif operator is _constants.SUBPATTERN:
            choices, cost = most_steps(argument[-1])
        elif operator in (_constants.ASSERT, _constants.ASSERT_NOT):
            choices, cost = 1, most_steps(argument[1])[1]
        else:
            choices = cost = 1
        steps += ways * cost
        ways *= choices
    return ways, steps


def test_every_regex_does_bounded_work_at_each_position():
    regexes = set(every_regex())
    assert len(regexes) > 60
    for regex in regexes:
        assert most_steps(_parser.parse(regex.pattern, regex.flags))[1] > 0, regex.pattern


@pytest.mark.parametrize("source", [r"(a+)+b", r"a(?=.*b)", r"a|(?:b{2,})"])
def test_the_bound_rejects_an_unbounded_regex(source):
    with pytest.raises(AssertionError, match="unbounded"):
        most_steps(_parser.parse(source))


def lines_run(work):
    """How many lines of the anonymiser's own code `work` executes."""
    count = 0

    def trace(frame, event, argument):
        nonlocal count
        count += 1
        return trace if frame.f_globals["__name__"].startswith("collection.anonymise") else None

    previous = sys.gettrace()
    sys.settrace(trace)
    try:
        work()
    finally:
        sys.settrace(previous)
    return count


def units(pieces):
    return st.lists(st.sampled_from(pieces.split("|")), min_size=1, max_size=6).map("".join)


@pytest.mark.parametrize("code", LANGUAGES)
@settings(derandomize=True, deadline=None, max_examples=40)
@given(unit=units("1|20|3141| |-|.|@|a|A|+45|u/|(at)|vej |DK|tlf |x.com/|路|号|139"))
def test_four_times_the_text_takes_the_patterns_at_most_about_four_times_the_work(code, unit):
    def work(repeats):
        return lines_run(lambda: find_identifiers(unit * repeats, LANGUAGES[code]))

    work(100)  # imports and compiled expressions are paid for once
    assert work(400) <= 5 * work(100)


@pytest.mark.parametrize("code", LANGUAGES)
@settings(derandomize=True, deadline=None, max_examples=8)
@given(unit=units("Karen |Holm |K. |van |og |, |. |Xyzzy |emil |Fond |王伟|老师|[NAVN_1] "))
def test_four_times_the_text_takes_the_names_at_most_about_four_times_the_work(code, unit):
    anonymiser = Anonymiser(LANGUAGES[code])

    def work(repeats):
        return lines_run(lambda: list(anonymiser.mask([unit * repeats])))

    work(30)
    assert work(120) <= 5 * work(30)
