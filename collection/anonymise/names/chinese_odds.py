"""How much a few Chinese characters look like a name."""

import re
from collections import Counter
from collections.abc import Iterable
from math import inf, log

from collection.anonymise.names.lists import chinese_surnames
from collection.anonymise.patterns.pattern import HAN

_DOUBLE_SURNAMES = "欧阳 司马 诸葛 上官 司徒 皇甫 慕容 令狐 夏侯 公孙 尉迟 长孙 宇文 端木"
# These surnames have hardly any other use, so a short word that starts with one is a full name.
_ONLY_SURNAMES = "李刘陈杨赵吴郑孙朱郭冯邓曹彭潘袁蔡蒋魏吕卢姚崔谭廖贾邹徐"
# Function words, verbs and kinship terms that follow a name far more often than they end one.
_NEVER_GIVEN = "和与跟及的了是在说问来去将也都就她他我你们不很把被给对从为婶叔老妈爸姐哥姓某"
_CONJUNCTIONS = "和但"
_SHORT_WORD = re.compile(f"[{HAN}]{{2,3}}")
# The characters that spell foreign names by their sound.
_FOREIGN = re.compile(
    "[阿埃艾爱安昂奥巴芭拜班邦保鲍贝本比彼毕宾波伯勃博布查达戴丹道得德登迪蒂丁东杜顿多厄恩尔法凡菲"
    "费芬夫弗福佛伽盖甘冈高戈哥格根古哈海汉赫黑亨华怀霍基吉加贾简杰捷金卡凯坎康考柯科可克肯库夸拉"
    "莱赖兰朗劳勒雷蕾黎里理利丽莉列林琳隆卢鲁路露伦罗洛马玛迈麦曼梅门蒙米密明摩莫默姆穆纳娜奈南内"
    "尼妮宁纽牛努诺欧帕潘庞佩彭皮珀普齐奇契恰乔切琼丘萨塞赛桑瑟森沙莎山珊绍舍什圣施史士舒丝司斯松"
    "苏索塔泰坦汤唐特提汀图托妥瓦万旺威韦维温文翁沃乌伍西希锡夏肖歇谢辛欣休雪逊雅亚扬耶叶伊依易因"
    "英尤约泽扎詹珍芝朱兹佐滨翰茜茨]{2,8}"
)


def is_foreign(name: str) -> bool:
    return all(_FOREIGN.fullmatch(part) for part in re.split("[·•・]", name))


class NameOdds:
    """Naive Bayes over characters: given names in the vocabulary against all its short words."""

    def __init__(self, vocabulary: Iterable[str]) -> None:
        words = list(filter(_SHORT_WORD.fullmatch, vocabulary))
        opening = Counter(word[0] for word in words)
        later = Counter("".join(word[1:] for word in words))
        given = Counter("".join(word[1:] for word in words if word[0] in _ONLY_SURNAMES))
        ratio = given.total() / later.total()
        self._given = {
            sign: log((given[sign] + 0.3) / (count * ratio + 0.6))
            for sign, count in later.items()
            if sign not in _NEVER_GIVEN
        }
        weights = chinese_surnames()
        total = sum(weights.values())
        self.surnames = {
            surname: log(weight / total * len(words) / (opening[surname] + 20))
            for surname, weight in weights.items()
            if surname not in _CONJUNCTIONS
        } | dict.fromkeys(_DOUBLE_SURNAMES.split(), 3.0)

    def surname(self, name: str) -> str:
        return next((name[:size] for size in (2, 1) if name[:size] in self.surnames), "")

    def given(self, signs: str) -> float:
        """The log odds that one or two characters are a given name."""
        odds = [self._given.get(sign, -inf) for sign in signs]
        # One name-like character must not carry a verb or a particle with it.
        return sum(odds) if 1 <= len(odds) <= 2 and min(odds) > -1.2 else -inf

    def full(self, name: str) -> float:
        """The log odds that this is a surname and a given name."""
        surname = self.surname(name)
        return self.surnames[surname] + self.given(name[len(surname) :]) if surname else -inf
