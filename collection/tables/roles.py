"""The column names that Kohera recognises, and how typed names are compared."""

import re
import unicodedata

# Where a table has several of a role's names, the earliest one here wins.
_NAMES = {
    "text": "text tekst 文本 正文 body brødtekst selftext content indhold 内容 full_text texts "
    "tekster essay 作文 document dokument comment kommentar 评论 indlæg review sentence "
    "sætning 句子",
    "id": "id text_id tekst_id doc_id document_id comment_id 编号 序号",
    "domain": "domain domæne domaene 领域 genre 体裁",
    "group": "group gruppe 分组 thread thread_id tråd link_id submission_id article_id essay_id",
    "url": "url link permalink 链接 网址",
    "licence": "licence license licens 许可 许可证",
    "rating": "rating vurdering bedømmelse 评分 logicgrade grade karakter 等级 label labels etiket "
    "标签 ratings coherence kohærens sammenhæng 连贯性 score 分数",
    "rater": "rater annotator bedømmer annotør 标注者 标注员 评分者 评分员 rater_id annotator_id "
    "coder koder judge worker_id",
    "item": "item item_id 条目 项目",
    "split": "split opdeling 划分",
    "model_labelled": "model_labelled",
}
# Label Studio and doccano keep the user's own columns inside one of these objects.
_WRAPPER = re.compile(r"^(data|meta|metadata)\.", re.IGNORECASE)


def fold(name: str) -> str:
    """Equal for spellings that differ in letter case, width, spacing or a closing full stop."""
    return " ".join(unicodedata.normalize("NFKC", name).casefold().split()).rstrip(".。")


def column_key(name: str) -> str:
    return re.sub(r"[\W_]", "", fold(_WRAPPER.sub("", name)))


ROLES = {role: [column_key(name) for name in names.split()] for role, names in _NAMES.items()}
_KNOWN = {key for keys in ROLES.values() for key in keys}
_NUMBERED = re.compile(r"([^\W\d_]+?)(?:[\W_]*(\d+)|[\W_]+([a-z]))\)?")


def numbered(name: str, role: str) -> str:
    """What tells this column from others of its role: "1" for `rating_1`, "b" for `Rater B`."""
    match = _NUMBERED.fullmatch(fold(name))
    return (match[2] or match[3]) if match and match[1] in ROLES[role] else ""


def is_known(name: str) -> bool:
    return column_key(name) in _KNOWN or bool(numbered(name, "rating") or numbered(name, "rater"))
