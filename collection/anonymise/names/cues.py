"""The words around a name that give it away, by language."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Cues:
    naming: frozenset[str]  # a name nearly always follows, in any letter case
    greeting: frozenset[str]  # a first name often follows, in any letter case
    affection: frozenset[str]  # a pet name often follows, or follows "you"
    role: frozenset[str]  # a name often follows
    office: tuple[str, ...]  # endings of the words for an office, a trade or an age
    replying: frozenset[tuple[str, ...]]  # two words before somebody who is answered or met
    speech: frozenset[str]  # a name often stands on either side
    auxiliary: frozenset[str]  # a subject comes before
    title: frozenset[str]  # abbreviations whose full stop ends no sentence
    particle: frozenset[str]  # may stand inside a name
    conjunction: frozenset[str]
    article: frozenset[str]  # a common noun or a verb follows
    locative: frozenset[str]  # a place follows
    you: frozenset[str]
    me: frozenset[str]
    third_person: frozenset[str]
    institution: frozenset[str]  # ends the name of something called after a person
    pronoun: str  # what the model reads in place of a placeholder
    neutral: str  # opens a sentence that suits a person as well as a place or a company
    genitive_s: bool  # whether the genitive takes no apostrophe


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


def _pairs(text: str) -> frozenset[tuple[str, ...]]:
    return frozenset(tuple(pair.split()) for pair in text.split(","))


CUES = {
    "da": Cues(
        naming=_words("hedder hed hilsen hilsner mvh vh kh kærligst hr fru frk"),
        greeting=_words(
            """hej hey heey hejsa halløj hallo dav davs goddag godmorgen godnat farvel kære tak
            tillykke undskyld knus knuz knuzz kram krammer kys møs møz"""
        ),
        affection=_words("elsker savner søde kære lille"),
        role=_words(
            """ven veninde kæreste kone mand bror
            søster lillebror storebror lillesøster storesøster søn datter mor far onkel tante moster
            faster fætter kusine nabo kollega chef lærer formand direktør professor træner advokat
            borgmester minister statsminister præsident dronning kong prins prinsesse dr"""
        ),
        office=tuple(
            """minister ministeren formand formanden ordfører ordføreren direktør direktøren træner
            træneren borgmester borgmesteren præsidenten spiller spilleren angriberen målmanden
            anfører anføreren dommer sanger sangeren sangerinden rapperen forfatter forfatteren
            maleren komponisten instruktøren journalisten""".split()  # noqa: SIM905
        ),
        replying=_pairs(
            """enig med, uenig med, svar til, tak til, tillykke til, hilsen til, knus fra, kys fra,
            hilse fra, hilsen fra, hjem til, hjemme hos, snakke med, snakket med, snakkede med,
            talt med, talte med, kærester med, kæreste med, gift med, mig og, dig og, elsker dig,
            savner dig, vi ses"""
        ),
        speech=_words(
            """siger sagde skriver skrev mener mente fortæller fortalte spørger spurgte svarer
            svarede forklarer forklarede udtaler udtalte tilføjer påpeger ringer ringede synes
            nævner påstår understreger erkender indrømmer vurderer fastslår"""
        ),
        auxiliary=_words("har havde skal skulle vil ville kan kunne blev fik kom kommer"),
        title=_words("hr dr frk chr prof jr"),
        particle=_words("von van del della di la le al el bin ibn zu dos"),
        conjunction=_words("og eller &"),
        article=_words("en et"),
        locative=_words("i"),
        you=_words("du"),
        me=_words("jeg"),
        third_person=_words("han hun ham hende hans hendes"),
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
        affection=_words("dear"),
        office=("minister", "chairman"),
        replying=_pairs("agree with, disagree with, reply to, love you, miss you"),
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
        me=_words("i"),
        third_person=_words("he she him her his"),
        institution=_words(
            """institute foundation museum school college university hospital church county street
            road avenue square park bank center centre hall prize award airport island bay inc"""
        ),
        pronoun="he",
        neutral="I really like",
        genitive_s=False,
    ),
}
