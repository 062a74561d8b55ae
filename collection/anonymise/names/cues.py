"""The words around a name that give it away, by language."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Cues:
    naming: frozenset[str]  # a name nearly always follows, in any letter case
    greeting: frozenset[str]  # a first name often follows, in any letter case
    role: frozenset[str]  # a name often follows
    speech: frozenset[str]  # a name often stands on either side
    auxiliary: frozenset[str]  # a subject comes before
    title: frozenset[str]  # abbreviations whose full stop ends no sentence
    particle: frozenset[str]  # may stand inside a name
    conjunction: frozenset[str]
    article: frozenset[str]  # a common noun or a verb follows
    locative: frozenset[str]  # a place follows
    you: frozenset[str]
    institution: frozenset[str]  # ends the name of something called after a person
    pronoun: str  # what the model reads in place of a placeholder
    neutral: str  # opens a sentence that suits a person as well as a place or a company
    genitive_s: bool  # whether the genitive takes no apostrophe


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


CUES = {
    "da": Cues(
        naming=_words("hedder hed hilsen hilsner mvh vh kh hr fru frk"),
        greeting=_words("hej hey halløj kære tak tillykke undskyld knus kram"),
        role=_words(
            """ven veninde kæreste kone mand bror
            søster lillebror storebror lillesøster storesøster søn datter mor far onkel tante moster
            faster fætter kusine nabo kollega chef lærer formand direktør professor træner advokat
            borgmester minister statsminister præsident dronning kong prins prinsesse dr"""
        ),
        speech=_words(
            """siger sagde skriver skrev mener mente fortæller fortalte spørger spurgte svarer
            svarede forklarer forklarede udtaler udtalte tilføjer påpeger ringer ringede synes"""
        ),
        auxiliary=_words("har havde skal skulle vil ville kan kunne blev fik kom kommer"),
        title=_words("hr dr frk chr prof jr"),
        particle=_words("von van del della di la le al el bin ibn zu dos"),
        conjunction=_words("og eller &"),
        article=_words("en et"),
        locative=_words("i"),
        you=_words("du"),
        institution=_words(
            """institut institutet instituttet fond fonden museum museet skole skolen gymnasium
            universitet hospital kirke sogn kommune herred amt slot plads gade vej allé boulevard
            park parken bank center centret hus huset prisen selskabet lufthavn land fjord bugt ø"""
        ),
        pronoun="han",
        neutral="Jeg kan godt lide",
        genitive_s=True,
    ),
    "en": Cues(
        naming=_words("mr mrs ms dr regards sincerely"),
        greeting=_words("hi hey hello dear thanks cheers"),
        role=_words(
            """named friend girlfriend boyfriend wife husband
            brother sister son daughter uncle aunt cousin neighbour neighbor colleague boss teacher
            professor president senator judge coach miss sir"""
        ),
        speech=_words("says said writes wrote thinks tells told asks asked replied explained"),
        auxiliary=_words("has had will would"),
        title=_words("mr mrs ms dr prof jr sr st"),
        particle=_words("von van de der del della di da du la le al el bin ibn zu dos"),
        conjunction=_words("and or &"),
        article=_words("a an the my your his their our will can would should not"),
        locative=_words("in"),
        you=_words("you"),
        institution=_words(
            """institute foundation museum school college university hospital church county street
            road avenue square park bank center centre hall prize award airport island bay inc"""
        ),
        pronoun="he",
        neutral="I really like",
        genitive_s=False,
    ),
}
