"""Chinese identity numbers, phones, QQ numbers, accounts, plates and street addresses."""

import re

from collection.anonymise.patterns.pattern import (
    DIGIT,
    END,
    HAN,
    NUMBER_END,
    NUMBER_START,
    SIX_DIGITS,
    Pattern,
    is_date,
    preceded_by,
)
from collection.anonymise.patterns.quantities import is_amount, is_impersonal

_IS = "(?:号码|号)?[是为]?[:： ]{0,2}"
_ID_CUE = re.compile(rf"(?:身份证|证件){_IS}\Z")
_PHONE_CUE = re.compile(rf"(?:电话|手机|座机|拨打|致电|传真){_IS}\Z")
_PROVINCES = "京津沪渝冀豫云辽黑湘皖鲁新苏浙赣鄂桂甘晋蒙陕吉闽贵粤青藏川宁琼"
# No space marks where a street's name starts, so it runs back to a district or a function word.
_STREET_SIGN = rf"(?![在于住到是的了去从和往至址省市区县镇])[{HAN}]"

PATTERNS = (
    Pattern(
        "id_number",
        re.compile(
            rf"{NUMBER_START}[1-9][0-9]{{5}}[ -]?(?:(?:19|20)[0-9]{{2}}|[0-9]{{2}})"
            rf"(?P<month>[0-9]{{2}})(?P<day>[0-9]{{2}})[ -]?[0-9]{{3}}[0-9Xx]?{END}"
        ),
        (DIGIT, SIX_DIGITS),
        # The check digit is not required: a mistyped number still holds a birthplace and birthday.
        lambda match: (
            preceded_by(_ID_CUE, match)
            or (is_date(int(match["day"]), int(match["month"])) and not is_impersonal(match))
        ),
    ),
    Pattern(
        "id_number",
        re.compile(rf"(?:身份证|证件|护照|学号){_IS}(?P<id>[A-Z]{{0,2}}[0-9]{{6,18}}+[Xx]?){END}"),
        (DIGIT, SIX_DIGITS),
    ),
    Pattern(
        "account",
        re.compile(rf"(?:账号|帐号|账户|卡号|银行卡){_IS}(?P<id>[0-9](?: ?[0-9]){{7,18}}+){END}"),
        (DIGIT, SIX_DIGITS),
        lambda match: not is_amount(match),
    ),
    Pattern(
        "phone",
        re.compile(
            rf"{NUMBER_START}(?:(?:(?:\+|00)?86[ -]?)?1[3-9][0-9](?:[ -]?[0-9]){{8}}"
            r"|(?:[(（]0[1-9][0-9]{1,2}[)）] ?|0[1-9][0-9]{1,2}[ -]?)[2-9][0-9]{2,3}[ -]?[0-9]{4})"
            rf"{NUMBER_END}"
        ),
        (DIGIT, SIX_DIGITS),
        lambda match: (
            preceded_by(_PHONE_CUE, match)
            or not (is_impersonal(match) and match[0].endswith("000"))
        ),
    ),
    Pattern(
        "phone",
        re.compile(rf"{NUMBER_START}[0-9](?:[ -]?[0-9]){{6,11}}+{NUMBER_END}"),
        (DIGIT, SIX_DIGITS),
        lambda match: preceded_by(_PHONE_CUE, match) and not is_amount(match),
    ),
    Pattern("username", re.compile(rf"(?i:qq){_IS}(?P<id>[1-9][0-9]{{4,11}}+){END}"), (DIGIT,)),
    Pattern(
        "plate",
        re.compile(rf"[{_PROVINCES}][A-Z][ ·•-]?[A-Z0-9]{{5,6}}+{END}"),
        (DIGIT,),
        lambda match: len(DIGIT.findall(match[0])) >= 3,
    ),
    Pattern(
        "address",
        re.compile(
            rf"(?:{_STREET_SIGN}){{1,5}}(?:路|街|大道|巷|胡同|弄|小区|花园|公寓)"
            r"(?:[0-9]{1,4}+(?:号楼|号院|号(?!线)|弄|栋|幢|单元|室)){1,4}+"
        ),
        (DIGIT,),
    ),
)
