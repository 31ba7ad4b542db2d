from datetime import date, timedelta

import pytest

from corpora.errors import InputError
from warmline.activities.orientation import Today


@pytest.mark.parametrize(
    ("day", "variety", "expected"),
    [
        ("2026-09-20", "zh", "今天是9月20号，星期天。眼下是秋天。再过5天是中秋节。"),
        ("2027-02-05", "yue", "今日係2月5號，星期五。而家係冬天。聽日就係農曆新年喇。"),
        ("2026-12-22", "yue", "今日係12月22號，星期二。而家係冬天。今日啱啱係冬至。"),
        ("2027-01-13", "zh", "今天是1月13号，星期三。眼下是冬天。后天就是腊八了。"),
        ("2026-04-04", "zh", "今天是4月4号，星期六。眼下是春天。明天就是清明节了。"),
        (
            "2026-12-29",
            "en",
            "Today is Tuesday, 29 December. It's winter. New Year's Day is 3 days away.",
        ),
        (
            "2027-03-27",
            "en",
            "Today is Saturday, 27 March. It's spring. Tomorrow is Easter Sunday.",
        ),
        ("2026-06-10", "en", "Today is Wednesday, 10 June. It's summer."),
    ],
)
def test_the_day_the_season_and_a_festival_that_is_near(day, variety, expected):
    assert Today(date.fromisoformat(day)).describe(variety) == expected


@pytest.mark.parametrize(
    ("zone", "season"),
    [
        ("Asia/Hong_Kong", "It's winter."),
        ("UTC", "It's winter."),
        ("Australia/Sydney", "It's summer."),
        ("America/Buenos_Aires", "It's summer."),  # An old name, which browsers still give.
        ("Asia/Singapore", "January. Valentine"),
    ],
)
def test_the_season_follows_the_time_zones_latitude(zone, season):
    assert season in Today(date(2027, 1, 10), Today.in_zone(zone).latitude).describe("en")


def test_the_day_is_the_time_zones():
    west, east = Today.in_zone("Pacific/Pago_Pago"), Today.in_zone("Pacific/Kiritimati")
    assert east.day - west.day >= timedelta(days=1)


def test_an_unknown_time_zone_is_refused():
    with pytest.raises(InputError, match="Did you mean 'Asia/Hong_Kong'"):
        Today.in_zone("Asia/Hongkong")
