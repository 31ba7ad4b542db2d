from warmline.evaluation.tables import paired_tables
from warmline_cli.printing import print_result


def test_a_figure_that_rounds_to_zero_has_no_minus_sign(capsys):
    tiny = {"value": -0.001, "low": -0.004, "high": 0.2}
    comparison = {"system": "ours", "against": "theirs", "metrics": {"bleu_2": tiny}}
    (table,) = paired_tables({"systems": {"theirs": {"kind": "file"}}, "comparisons": [comparison]})
    assert (table.rows[0].value, table.rows[0].interval) == ("+0.00", "+0.00 to +0.20")
    print_result({"metrics": {"gain": -0.001, "replies": 1200}}, as_json=False)
    assert capsys.readouterr().out.split()[-4:] == ["gain", "0.00", "replies", "1,200"]
