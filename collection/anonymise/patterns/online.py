"""E-mail addresses, usernames, profile links and IP addresses, in any language."""

import re

from collection.anonymise.patterns.pattern import (
    DIGIT,
    END,
    HAN,
    LETTER,
    SIX_DIGITS,
    START,
    Pattern,
    preceded_by,
)
from collection.anonymise.patterns.quantities import is_impersonal

_AT_SIGN = re.compile("@")
_SLASH = re.compile("/")

_LOCAL = rf"{START}[{LETTER}0-9_][{LETTER}0-9_.+%'-]{{0,63}}+"
_LABEL = rf"[{LETTER}0-9][{LETTER}0-9-]{{0,62}}+"
_SPELT_DOT = r"(?: ?[(\[{<] ?(?:dot|punktum|prik|\.) ?[)\]}>] ?| (?:dot|punktum|prik) )"
_DOMAIN = rf"(?:{_LABEL}(?:\.|{_SPELT_DOT})){{1,5}}[a-z]{{2,24}}+"
_PROVIDER = "(?:gmail|hotmail|outlook|yahoo|icloud|protonmail)"
_SPELT_AT = r"[(\[{<] ?(?:at|a|@|snabel[ -]?a) ?[)\]}>]|snabel[ -]?a"
_MAIL_CUE = re.compile(r"(?i)(?:mail|mailen|adresse|address|skriv til)(?: er| is| på)?:? \Z")


def _reads_as_email(match: re.Match[str]) -> bool:
    # "at" is an everyday word in Danish and English: "jeg tror at dr.dk er nede".
    return bool(
        re.search(_SPELT_DOT, match["domain"])
        or (
            re.search(r"[a-z][._+][a-z]|[a-z][0-9]", match["local"])
            and re.match(_PROVIDER, match["domain"])
        )
        or preceded_by(_MAIL_CUE, match)
    )


# In menus and adverts "u/" is short for the Danish "uden" (without), and in sport for "under".
_WITHOUT = re.compile(
    "sukker|moms|afgift|gebyr|ost|brus|koffein|alkohol|gluten|laktose|salt|sovs|dressing|ben|skind"
    "|sten|bad|altan|morgenmad|abonnement|binding|fragt|levering|batteri|oplader|kasse"
)
_AGE_GROUP = re.compile(r"[12][0-9]-[a-z]")


def _reads_as_redditor(match: re.Match[str]) -> bool:
    name, danish = match["name"], match.string.startswith(tuple("æøå"), match.end())
    return bool(match["slash"]) or not (
        danish or _WITHOUT.fullmatch(name) or _AGE_GROUP.match(name)
    )


_HANDLE = rf"[{LETTER}0-9_](?:[{LETTER}0-9_]|[.-](?=[{LETTER}0-9_])){{1,39}}+"
_SERVICE = "snap(?:chat)?|insta(?:gram)?|discord|skype|telegram|tiktok|twitter|steam|psn|wechat"
_ACCOUNT = "brugernavn(?:et)?|user ?name|gamertag|微信号?|用户名"
# A handle has a digit or an underscore after a letter, or else it follows the word for "username".
_HANDLE_CUE = re.compile(
    rf"[0-9_:：是微名](?:(?<=[{LETTER}][0-9_])|(?<=[_微名])|(?<=(?i:avn|net|ame|tag).))"
)


def _reads_as_handle(match: re.Match[str]) -> bool:
    """After "Instagram:" or "brugernavn er" may come prose, which has no digit or underscore."""
    if re.search(rf"[{LETTER}](?:_|[0-9](?![{LETTER}]))|_[{LETTER}]", match["id"]):
        return True
    closes = match.string[match.end() : match.end() + 1] in ("", *"\n.,)，。")
    return closes and bool(match["account"]) and match["link"].strip() in (":", "：", "是")


_PROFILE_ROOTS = (
    r"reddit\.com/u(?:ser)?/|linkedin\.com/(?:in|pub)/|youtube\.com/(?:@|user/|c/|channel/)"
    r"|(?:tiktok\.com|medium\.com|threads\.(?:net|com))/@|snapchat\.com/add/|bsky\.app/profile/"
    r"|steamcommunity\.com/(?:id|profiles)/|zhihu\.com/people/|space\.bilibili\.com/"
    r"|(?:facebook|fb|instagram|twitter|x|github|weibo|pinterest|soundcloud|patreon)\.com/"
    r"|twitch\.tv/|(?:t|m|fb|wa|paypal)\.me/"
)
_NOT_A_PROFILE = r"(?:search|hashtag|help|about|policies|legal|watch|events|explore|i)(?![\w.-])"
_PATH = r"[A-Za-z0-9æøåÆØÅ_%/=&#@+~-]"

PATTERNS = (
    Pattern(
        "email",
        re.compile(rf"(?i){_LOCAL}(?:(?:@| @ |@ ){_DOMAIN}| ?@{_PROVIDER}(?:\.[a-z]{{2,3}})?)"),
        (_AT_SIGN,),
    ),
    Pattern(
        "email",
        re.compile(rf"(?i){_LOCAL} ?(?:{_SPELT_AT}) ?{_DOMAIN}"),
        (re.compile(r"[(\[{<] ?[aA@sS][^)\]}>]{0,8}+[)\]}>]|nabel|NABEL"),),
    ),
    Pattern(
        "email",
        re.compile(rf"(?i)(?P<local>{_LOCAL}) at (?P<domain>{_DOMAIN})"),
        (re.compile(r" (?:at|AT) [^ .]{1,63}+(?:\.\w| ?.?(?i:dot|punktum|prik))"),),
        _reads_as_email,
    ),
    Pattern(
        "profile",
        re.compile(
            rf"(?i){START}(?:https?://)?(?:[a-z-]{{1,6}}\.)?(?:{_PROFILE_ROOTS})"
            rf"(?!{_NOT_A_PROFILE})(?:{_PATH}|[.?](?={_PATH})){{1,300}}+"
        ),
        (_SLASH, re.compile(r"\.[A-Za-z]{2,3}/")),
    ),
    Pattern(
        "username",
        re.compile(
            rf"{START}(?<!/)(?P<slash>/?)(?:[uU]|user)/(?P<name>[\w-]{{3,30}}+)(?<!-)", re.A
        ),
        (_SLASH, re.compile(r"/(?:(?<=[uU]/)|(?<=user/))")),
        _reads_as_redditor,
    ),
    Pattern(
        "username",
        re.compile(
            rf"@(?<![{LETTER}0-9_]@)(?:{_HANDLE}|[{HAN}]{{2,8}}+(?![{HAN}])|[{HAN}]{{2,3}})"
        ),
        (_AT_SIGN,),
        lambda match: any(map(str.isalpha, match[0])),
    ),
    Pattern(
        "username",
        re.compile(
            rf"(?i){START}(?:{_SERVICE}|(?P<account>{_ACCOUNT}))"
            rf"(?P<link> ?[:：是] ?| er | is | |(?<=[{HAN}]))(?P<id>{_HANDLE}(?:#[0-9]{{4}})?)"
        ),
        (_HANDLE_CUE,),
        _reads_as_handle,
    ),
    Pattern(
        "ip",
        re.compile(rf"{START}(?<![0-9]\.)(?:[0-9]{{1,3}}+\.){{3}}[0-9]{{1,3}}+{END}(?!\.[0-9])"),
        (DIGIT, SIX_DIGITS),
        lambda match: (
            not is_impersonal(match)
            and all(int(part) < 256 and str(int(part)) == part for part in match[0].split("."))
            and len(match[0].partition(".")[0]) > 1
        ),
    ),
)
