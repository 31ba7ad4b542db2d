from warmline.alerts.detector import AlertDetector
from warmline.language import is_cantonese
from warmline.listener.checks import ReplyChecker
from warmline.listener.fixed_lines import _BY_KIND
from warmline.listener.remarks import remark_examples


def test_every_kind_of_remark_has_lines_that_anyone_may_be_told():
    assert _BY_KIND.keys() == {*remark_examples().values(), "unclear"}
    alerts = AlertDetector()
    for lines in _BY_KIND.values():
        for line in (*lines["zh"], *lines["yue"]):
            assert not ReplyChecker(()).failed_check(line) and not alerts.find(line), line
            assert is_cantonese(line) == (line in lines["yue"]), line
