"""The layouts of public corpora, on made-up lines and then on the corpora themselves."""

import csv

import pytest

from corpora.atomic_triples import Triple, load_atomic
from corpora.emobank import read_emobank
from corpora.errors import InputError
from corpora.loading import load_corpus
from corpora.reading import read_conversations

EMPATHETIC = "conv_id,utterance_idx,context,prompt,speaker_idx,utterance,selfeval,tags\n"


@pytest.mark.parametrize(
    "line",
    [
        "a, b__eou__c__eou__\t1\t2 3\t0 5",
        '"a, b__eou__c__eou__",1,2 3,0 5',
        "a, b__eou__c__eou__;1;2 3;0 5",
        '"a, b __eou__ c"\t"1"\t"2 3"\t"0 5"',
    ],
)
def test_xdailydialog_labels_are_mapped(read, turns, line):
    assert turns(read(line))[0] == [
        {"role": "speaker", "text": "a, b", "emotion": "None", "strategy": "Question"},
        {
            "role": "listener",
            "text": "c",
            "emotion": "Sadness",
            "strategy": "Providing suggestions",
        },
    ]


def test_dailydialog_labels_come_from_the_files_beside(tmp_path):
    for name, text in {"": "a __eou__ b __eou__", "act_": "2 1 ", "emotion_": "0 4 4"}.items():
        (tmp_path / f"dialogues_{name}train.txt").write_text(text)
    corpus = load_corpus(tmp_path)
    assert corpus.train[0].turns[0].labels == {"strategy": "Question"}
    assert "emotions that do not match" in corpus.notes[0]


def test_empatheticdialogues_saved_by_a_spreadsheet(read, dialogue):
    rows = 'c,1,sad,p,1,"""Go,"" he said",,\nc,2,sad,p,2,Oh_comma_ no,,'
    assert dialogue(read(EMPATHETIC + rows)) == [['S:"Go," he said', "L:Oh, no"]]


@pytest.mark.parametrize("row", ["c,1,sad,p,1,Well, no,,", "c,1,sad,Oh, dear,1,Hi,,"])
def test_a_bare_comma_in_empatheticdialogues_is_refused(read, row):
    with pytest.raises(InputError, match=r"line 2.*_comma_"):
        read(EMPATHETIC + row)


def test_rows_that_a_spreadsheet_ran_together_are_refused(read):
    with pytest.raises(InputError, match="line 2: this cell holds the rows below"):
        read(EMPATHETIC.replace("conv_id", '"conv_id"') + 'c,1,sad,p,1,"Go,,\nc,2,sad,p,2,No",,')


def test_cped_joins_subtitles_and_takes_names(read, dialogue):
    text = (
        "Dialogue_ID,Speaker,Emotion,DA,Utterance\n"
        "1,甲,neutral,answer,好\n1,甲,worried,question,你去哪里\n1,乙,happy,command,走吧"
    )
    assert dialogue(read(text)) == [["S:好 你去哪里", "L:走吧"]]
    assert read(text).conversations[0].turns[0].emotion == "Fear"
    assert dialogue(read(text, listener="甲")) == [["L:好 你去哪里", "S:走吧"]]


@pytest.mark.parametrize(
    "text",
    [
        'PersonX sings\txWant\t"to rest',
        'Triples\n\nPersonX sings;XWANT;"""to rest"\r\n',
        'PersonX sings\txWant\t"""to rest"',
        'tail,relation,head,id\n"""to rest",x_want,PersonX sings,7',
    ],
)
def test_triples_however_saved(tmp_path, text):
    (tmp_path / "train.tsv").write_bytes(text.encode("utf-16"))
    assert load_atomic(tmp_path)["train"] == [Triple("PersonX sings", "xWant", '"to rest')]


def test_bad_triples_are_reported_together(tmp_path):
    (tmp_path / "a.tsv").write_text("a\txWant\tb\na\txWnat\tb\na\txWant\tb\tc")
    with pytest.raises(InputError, match=r"line 2.*Did you mean 'xWant'.*\n.*line 3"):
        load_atomic(tmp_path / "a.tsv")


def test_unsplit_triples_keep_each_head_in_one_split(tmp_path):
    (tmp_path / "a.tsv").write_text("".join(f"h{n // 2}\txWant\tt{n}\n" for n in range(200)))
    heads = [{triple.head for triple in split} for split in load_atomic(tmp_path).values()]
    assert all(heads)
    assert sum(map(len, heads)) == 100


def test_a_word_in_a_file_s_name_does_not_make_triples_a_split(tmp_path):
    (tmp_path / "blood test.tsv").write_text("".join(f"h{n}\txWant\tt\n" for n in range(20)))
    assert load_atomic(tmp_path)["train"]


def test_emobank_is_simplified_and_averaged(tmp_path):
    text = "Ratings\nNo.;Word;Valence_Mean;Arousal_Mean\n0;開心;7,0;6\n1;开心;8;5\n"
    (tmp_path / "CVAW.csv").write_bytes(text.encode("gb18030"))
    assert read_emobank(tmp_path) == {"开心": (7.5, 5.5)}
    (tmp_path / "CVAW.csv").write_text(text + "2;怕;high;5", "utf-8")
    with pytest.raises(InputError, match="line 5: the valence is 'high'"):
        read_emobank(tmp_path)


def sizes(corpus):
    return [(len(s), sum(len(talk.turns) for talk in s)) for s in corpus.splits.values()]


@pytest.mark.slow
def test_all_of_empatheticdialogues(shared_data):
    corpus = load_corpus(shared_data / "empatheticdialogues")
    assert sizes(corpus) == [(19533, 84169), (2770, 12078), (2547, 10973)]
    replies = [sum(len(talk.reply_positions) for talk in s) for s in corpus.splits.values()]
    assert replies == [40254, 5738, 5259]
    assert len({talk.emotion for talk in corpus.train}) == 32
    assert (corpus.test[0].id, corpus.licence) == ("hit:0_conv:0", "CC BY-NC 4.0")
    assert [note.split(" (")[0] for note in corpus.notes] == ["File names chose splits"]


def test_the_official_files_quirks(shared_data):
    corpus = load_corpus(shared_data / "empatheticdialogues_excerpts")
    assert sizes(corpus) == [(4, 17), (3, 5), (0, 0)]
    assert corpus.valid[0].turns[1].text == "Wow! That sounds amazing. Where are you going?"
    assert "lacks some of its rows" in corpus.notes[0]


@pytest.mark.slow
def test_all_of_xdailydialog(shared_data):
    corpus = load_corpus(shared_data / "xdailydialog_zh")
    assert sizes(corpus) == [(7379, 57062), (995, 8025), (996, 7716)]
    assert corpus.licence == "CC BY-NC-SA 4.0"
    assert [note.split(" (")[0] for note in corpus.notes] == ["File names chose splits"]


@pytest.mark.slow
def test_all_of_cped(shared_data):
    path = shared_data / "cped/valid_split.csv"
    conversations = read_conversations(path).conversations
    with path.open(encoding="utf-8-sig") as file:
        written = "".join(row["Utterance"] for row in csv.DictReader(file))
    found = "".join(turn.text for talk in conversations for turn in talk.turns)
    assert len(conversations) == 934
    assert found.replace(" ", "") == written.replace(" ", "")


@pytest.mark.slow
def test_all_of_atomic_and_emobank(shared_data):
    assert list(map(len, load_atomic(shared_data / "atomic").values())) == [66491, 44171, 51379]
    words = read_emobank(shared_data / "emobank")
    assert (len(words), words["不可思议"]) == (7714, (5.4, 7.2))
