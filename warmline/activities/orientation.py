"""The day, the season and the coming festival, where the speaker is."""

import re
from dataclasses import dataclass
from datetime import date, datetime
from functools import cache
from importlib.resources import files
from zoneinfo import ZoneInfo

from dateutil.easter import easter
from lunar_python import Lunar, Solar
from tzlocal import get_localzone_name

from corpora.errors import InputError, did_you_mean
from warmline.activities.activity import Variety
from warmline.activities.lines import CALENDAR

# Nearer the equator than this, a year does not have four seasons.
_TROPICAL_DEGREES = 15
MAX_DAYS_TO_FESTIVAL = 60
# The hours at which the morning, the afternoon and the evening begin.
_PARTS_OF_DAY = (5, 12, 18)
_FIXED_FESTIVALS = {
    "new_year": (1, 1),
    "valentine": (2, 14),
    "may_day": (5, 1),
    "halloween": (10, 31),
    "christmas": (12, 25),
}
_LUNAR_FESTIVALS = {
    "spring": (1, 1),
    "lantern": (1, 15),
    "dragon_boat": (5, 5),
    "mid_autumn": (8, 15),
    "double_ninth": (9, 9),
    "laba": (12, 8),
}


@dataclass(frozen=True)
class Today:
    day: date
    # In degrees north. A zone with no place, such as UTC, is given the northern seasons.
    latitude: int = 45
    # Known only if the client named its zone, since a server's clock may be far from the speaker.
    hour: int | None = None

    @classmethod
    def in_zone(cls, time_zone: str | None = None) -> "Today":
        """``time_zone`` is a name such as ``Asia/Hong_Kong``. The default is this machine's."""
        name, latitudes = time_zone or get_localzone_name() or "UTC", _latitudes()
        if name not in latitudes:
            raise InputError(
                f"{name[:40]!r} is not a time zone, such as Asia/Hong_Kong."
                + did_you_mean(name[:40], latitudes)
            )
        now = datetime.now(ZoneInfo(name))
        return cls(now.date(), latitudes[name], now.hour if time_zone else None)

    def describe_date(self, variety: Variety) -> str:
        words, day = CALENDAR[variety], self.day
        month, weekday = words["months"][day.month - 1], words["weekdays"][day.weekday()]
        return str(words["date"].format(month=month, day=day.day, weekday=weekday))

    def describe_hour(self, variety: Variety) -> str:
        hour = self.hour or 0
        part = sum(hour >= start for start in _PARTS_OF_DAY)
        return str(CALENDAR[variety]["hours"][part].format(hour=hour % 12 or 12))

    def describe(self, variety: Variety) -> str:
        words, day = CALENDAR[variety], self.day
        sentences = [self.describe_date(variety)]
        if abs(self.latitude) >= _TROPICAL_DEGREES:
            season = (day.month // 3 + (2 if self.latitude < 0 else 0)) % 4
            sentences.append(words["seasons"][season])
        days, festival = min(
            ((when - day).days, words["festivals"][name])
            for year in (day.year - 1, day.year, day.year + 1)
            for name, when in _festivals(year).items()
            if when >= day and name in words["festivals"]
        )
        if days <= MAX_DAYS_TO_FESTIVAL:
            sentences.append(words["coming"][min(days, 3)].format(days=days, festival=festival))
        return (" " if variety == "en" else "").join(sentences)

    def days_to(self, festival: str) -> int:
        """Count the days to its nearest date, which is negative if that has passed."""
        years = range(self.day.year - 1, self.day.year + 2)
        return min(((_festivals(year)[festival] - self.day).days for year in years), key=abs)

    @property
    def lunar(self) -> str:
        """The month and day of the Chinese calendar, in simplified characters."""
        lunar = Solar.fromYmd(self.day.year, self.day.month, self.day.day).getLunar()
        return f"{lunar.getMonthInChinese()}月{lunar.getDayInChinese()}"


@cache
def _festivals(year: int) -> dict[str, date]:
    """The lunar year's last festivals may fall in the next January."""
    solar = {name: Lunar.fromYmd(year, *day).getSolar() for name, day in _LUNAR_FESTIVALS.items()}
    terms = Lunar.fromYmd(year, 6, 1).getJieQiTable()
    # The table's 冬至 is the solstice before this year's spring, and DONG_ZHI the one after.
    solar |= {"qingming": terms["清明"], "solstice": terms["DONG_ZHI"]}
    return (
        {name: date.fromisoformat(day.toYmd()) for name, day in solar.items()}
        | {name: date(year, *day) for name, day in _FIXED_FESTIVALS.items()}
        | {"easter": easter(year)}
    )


@cache
def _latitudes() -> dict[str, int]:
    """Each time zone's latitude. Browsers still report old names, so those are included."""

    def read(name: str) -> str:
        return (files("tzdata") / name).read_text(encoding="utf-8")

    places = re.findall(r"(?m)^\w\w\t([+-]\d\d)\S+\t(\S+)", read("zoneinfo/zone.tab"))
    known = {name: int(degrees) for degrees, name in places}
    targets = {n: t for t, n in re.findall(r"(?m)^L (\S+) (\S+)", read("zoneinfo/tzdata.zi"))}
    return {
        name: known.get(name, known.get(targets.get(name, name), Today.latitude))
        for name in read("zones").split()
    }
