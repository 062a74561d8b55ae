import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from collection.clean import clean, leftover_markup


@pytest.mark.parametrize("markup", ["markdown", "plain", "html"])
@pytest.mark.parametrize(
    "prose",
    [
        "1864. Det år glemmer ingen.",
        "3. maj tog vi af sted.\n\n7. juni kom vi hjem, *",
        "Hvis a < b og b > c, så er a<b og c>d.",
        "Både 2*3*4 og 2 * 3 * 4 giver 24, og 5 cm^2 er lidt :^)",
        "Spørg u/some_user_name eller u/_andet_navn_ om det.",
        "=SUM(A1:A3) er en formel.",
        "Skriv <dit navn> her, og sæt <script> ind i siden bagefter.",
        "H&M; og R&D koster 5 kr./md. ifølge dr.dk og så videre.",
        "- Det ved jeg ikke, sagde hun.\n\nSå gik hun.",
        "#metoo fyldte meget, og [NAVN_1] (43 år) sagde [sic] noget.",
        "春天来了，花开了。\n\n我们去公园玩。",
    ],
)
def test_prose_is_left_as_it_is(prose, markup):
    assert clean(prose, markup) == prose


@pytest.mark.parametrize(
    ("source", "prose"),
    [
        ("**Fed**, *kursiv*, ~~streg~~ og *kontra*spion", "Fed, kursiv, streg og kontraspion"),
        ("**Næsten fed **tekst og \\*tryk\\*", "Næsten fed tekst og tryk"),
        ("**Et afsnit.\n\nOg et til.**", "Et afsnit.\n\nOg et til."),
        ("\x1b[32mGrøn\x1b[0m tekst", "Grøn tekst"),
        ("这是**重点。**内容", "这是重点。内容"),
        ("## Overskrift\nTekst\n\n---\n\nMere", "Overskrift\n\nTekst\n\nMere"),
        ("> Citat\nder fortsætter\n\nSvar\n\n\\>Citat igen\n\nSlut", "Svar\n\nSlut"),
        (">Citat  Svar på én linje.", "Svar på én linje."),
        (">!Hemmeligt!< siger jeg ^(helt stille) ^^nu", "Hemmeligt siger jeg helt stille nu"),
        ("Før\n\n```\nx = 1\n```\n\n    print(x)\n\nBrug `ls` nu", "Før\n\nBrug ls nu"),
        ("Før\n\n| a | b |\n|---|---|\n| 1 | 2 |\n\nEfter", "Før\n\nEfter"),
        ("Køb:\n\n* æg\n* mel", "Køb:\n\næg\nmel"),
        (
            "Se [den her](https://a.example/x_(y)) og [den] (http://b.example).",
            "Se den her og den.",
        ),
        ("Spørg [kagemand](https://reddit.com/user/kagemand)", "Spørg u/kagemand"),
        ("![billede](https://a.example/b.png)Tekst", "Tekst"),
        ("A &amp; B &amp;amp; C\n\n&#x200B;\n\nD&nbsp;E\u200bF", "A & B & C\n\nD EF"),
        ("En <b>fed</b><br>linje<script>alert(1)</script>", "En fed\nlinje"),
        ("    Indrykket afsnit.\n\n\tOg et (helt) nyt.", "Indrykket afsnit.\n\nOg et (helt) nyt."),
        ("\u3000\u3000第一段。\r\n\u3000\u3000第二段。", "第一段。\n第二段。"),
        ("Halv \ud83d emoji,\0 ra\u030adt", "Halv emoji, rådt"),
        ("Læs https://a.example/p?id=1, tak (www.b.example/x).", "Læs [LINK], tak."),
        ("Slut. https://a.example\n\n<https://b.example>", "Slut."),
        ("见https://a.example/x。好", "见[LINK]。好"),
    ],
)
def test_markdown_becomes_prose(source, prose):
    assert clean(source, "markdown") == prose


@pytest.mark.parametrize(
    ("source", "prose"),
    [
        (
            "<!DOCTYPE html><html><head><title>T</title><style>p{}</style></head><body><nav>Menu"
            "</nav><p>Første\n  af<em>snit</em></p><!-- x --><blockquote><pre>x</pre></blockquote>"
            "<table><tr><td>1</td></tr></table><div>Andet<o:p></o:p></div></body></html>",
            "Første afsnit\n\nAndet",
        ),
        ('En <a href="by">by</a>.\nNyt afsnit.', "En by.\n\nNyt afsnit."),
        ("En &lt;a href=&quot;by&quot;&gt;by&lt;/a&gt; &amp;amp; å.", "En by & å."),
        ('Påstand<ref name="a"/> og mere<ref>kilde</ref>.', "Påstand og mere."),
    ],
)
def test_html_becomes_prose(source, prose):
    assert clean(source, "html") == prose


def test_a_plain_text_is_parsed_only_if_it_holds_unmistakable_markup():
    assert clean("* ikke en liste") == "* ikke en liste"
    assert clean("Se [her](https://a.example) &amp; der") == "Se her & der"


@pytest.mark.parametrize(
    ("text", "kinds"),
    [
        ("[NAVN_1] (43) mener, at a < b > c, 2**3 og H&M; er fint.", []),
        ("Se [her](https://a.example) &gt; der", ["Markdown link", "HTML entity"]),
        ("**Fed**<br/>\u200b", ["Markdown emphasis", "HTML tag", "zero-width character"]),
    ],
)
def test_leftover_markup_is_named(text, kinds):
    assert leftover_markup(text) == kinds


PIECES = [*"<>&*_`[]()^#|-\\\n\t \0\ud83d\u200bå", "</p>", "<pre>", "&#0;", "&#xd83d;", "http://"]


@settings(derandomize=True, deadline=None, max_examples=300)
@given(st.lists(st.sampled_from(PIECES)), st.sampled_from(["markdown", "html", "plain"]))
def test_any_input_gives_text_that_can_be_stored(pieces, markup):
    text = clean("".join(pieces), markup)
    assert text.encode().decode() == text.strip()
    assert not {"\0", "\u200b"} & set(text)
