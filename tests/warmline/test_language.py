from warmline.language import in_script, is_cantonese, language_of, script_of


def test_scripts_are_detected_and_converted():
    assert [script_of([t]) for t in ("後來呢", "后来呢", "你好", "皇后吃面")] == [
        "traditional",
        "simplified",
        None,
        None,
    ]
    assert in_script("我陪著您，在這裡\x00等", "simplified") == "我陪着您，在这里\x00等"
    assert in_script("什么", "simplified") == "什么"
    assert in_script("头发和面条", "traditional") == "頭髮和麵條"
    assert language_of("我很郁闷", "simplified") == "simplified"


def test_words_that_cantonese_shares_with_mandarin_do_not_make_a_text_cantonese():
    mandarin = ["我們在海邊度過了夏天", "我带过的士兵都老了", "小羊咩咩叫", "那是冬天的早晨。"]
    assert not any(map(is_cantonese, mandarin))
    assert all(map(is_cantonese, ["我好驚呀。", "你幫我截架的士啦。", "我要返屋企。"]))


def test_a_cantonese_line_needs_none_of_its_own_characters():
    assert all(map(is_cantonese, ["個胃好痛。", "我細個住海邊。", "今日天氣點呀？", "口損晒。"]))
    assert not any(map(is_cantonese, ["出去晒太阳", "今日立秋", "個人愛好", "今日的報紙來了"]))
    mandarin = [
        "出去晒太陽",
        "房間裡有蚊子",
        "喜歡吃麵食",
        "今日天氣很好",
        "最後生病住院",
        "條紋",
        "夜晚",
    ]
    assert not any(map(is_cantonese, mandarin))
