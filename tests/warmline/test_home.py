import stat

import pytest

from corpora.errors import InputError
from warmline.home import cache_dir, corpora_dir, ensure_private_home


def mode(path):
    return stat.S_IMODE(path.stat().st_mode)


@pytest.mark.parametrize("write", [ensure_private_home, cache_dir])
def test_a_home_is_made_for_its_owner_alone_and_an_open_one_is_closed(home, write):
    corpora_dir()
    assert not home.exists()
    write()
    assert mode(home) == 0o700
    home.chmod(0o755)
    write()
    assert mode(home) == 0o700


def test_a_folder_that_everyone_shares_is_refused_and_left_open(home):
    home.mkdir()
    home.chmod(0o1777)
    with pytest.raises(InputError, match="shared by all accounts"):
        ensure_private_home()
    assert mode(home) == 0o1777


def test_a_file_is_refused_as_the_home(home):
    home.touch()
    with pytest.raises(InputError, match="Set WARMLINE_HOME"):
        ensure_private_home()
