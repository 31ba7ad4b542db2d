"""Glossing written Cantonese in Mandarin's words, for a classifier that has read little of it."""

import re
from collections.abc import Iterable

from warmline.language import Span, in_script, is_cantonese

# Each pair is in Simplified script. The result is only searched, so it need not be good Mandarin.
_PAIRS = """
唔该:麻烦你 唔好意思:不好意思 唔使:不用 使唔使:用不用 唔系:不是 系咪:是不是 唔识:不会 唔:不
冇:没有 嘅:的 咗:了 喺:在 系:是 关系:关系 哋:们 佢:他 嘢:东西 嚟:来 睇:看 瞓觉:睡觉 眼瞓:困 瞓:睡
攰:累 咁:这么 噉:这样 嗰阵时:那时候 嗰阵:那时候 嗰度:那里 嗰:那 呢度:这里 呢个:这个 呢啲:这些
呢排:最近 呢几:这几 啲:些 畀:给 俾:给 攞:拿 揾:找 搵:找 谂:想 嗌:喊 郁:动 啱啱:刚才 啱:合适
乜嘢:什么 做乜:为什么 乜:什么 咩:什么 点解:为什么 点算:怎么办 点样:怎么样 点知:谁知 边度:哪里
边个:谁 边位:哪位 喺边:在哪里 去咗边:去哪里了 几时:什么时候 几多:多少 而家:现在 依家:现在
头先:刚才 寻晚:昨晚 琴晚:昨晚 寻日:昨天 琴日:昨天 今日:今天 听日:明天 今朝:今天早上 朝早:早上
晏昼:下午 下昼:下午 成日:整天 成晚:整夜 日日:天天 好耐:很久 旧时:从前 细个:小时候 后生:年轻
后尾:后来 返屋企:回家 屋企人:家里人 屋企:家 返工:上班 收工:下班 返学:上学 返嚟:回来 返去:回去
乡下:老家 老豆:爸爸 阿爸:爸爸 阿妈:妈妈 个仔:儿子 个女:女儿 仔女:儿女 个孙:孙子 新抱:儿媳妇
细路:小孩 细佬:弟弟 家姐:姐姐 嫲嫲:奶奶 姑娘:护理员 隔篱:隔壁 钟意:喜欢 锺意:喜欢 中意:喜欢
挂住:想念 好惊:好害怕 惊:怕 嬲:生气 锡:疼爱 呃:骗 倾偈:聊天 食:吃 饮:喝 餸:菜 肚饿:饿 冲凉:洗澡
着衫:穿衣服 衫:衣服 行街:逛街 落雨:下雨 落街:上街 冻:冷 靓:漂亮 叻:能干 仲:还 影相:照相 麻雀:麻将
膝头:膝盖 痕:痒 的士:出租车 巴士:公交车 街市:菜市场 过咗身:去世了 过身:去世 揸:开 探:看望
多谢:谢谢 早晨:早上好 喇:了 㗎:的 喎:啊 吖:吧 啫:而已 啩:吧
"""
_WORDS = dict(pair.split(":") for pair in _PAIRS.split())
_PIECE = re.compile("|".join([*sorted(_WORDS, key=len, reverse=True), "."]), re.DOTALL)


def as_mandarin(text: str) -> str:
    return "".join(gloss for _, gloss in _glosses(text))


def unglossed(spans: Iterable[Span], text: str) -> list[Span]:
    """Carry spans of ``as_mandarin(text)`` back to the text, widened to whole glossed words."""
    sources = [span for span, gloss in _glosses(text) for _ in gloss]
    return [(sources[start][0], sources[end - 1][1]) for start, end in spans]


def _glosses(text: str) -> list[tuple[Span, str]]:
    words = _WORDS if is_cantonese(text) else {}
    pieces = re.finditer(_PIECE if words else "(?s).", in_script(text, "simplified"))
    return [(piece.span(), words.get(piece[0], piece[0])) for piece in pieces]
