"""config.toml, as Kith writes it and as people do."""

import pytest

from kith.settings import general
from kith.settings.config import BadSetting, Config
from kith.store.home import Home


@pytest.fixture
def config(home):
    home.path.mkdir()
    return Config(Home(home.path))


@pytest.mark.parametrize(
    ("setting", "typed", "value"),
    [
        (general.LOCAL_ONLY, "On", True),
        (general.LOCAL_ONLY, "no", False),
        (general.MODE, " Edits ", "edits"),
        (general.PORT, "8080", 8080),
        (general.TIMEZONE, "america/new york", "America/New_York"),
        (general.ALLOWED_HOSTS, "Desk.local, https://b.example:8/", ("desk.local", "b.example")),
    ],
)
def test_a_value_is_read_as_people_type_it(config, setting, typed, value):
    config.set(setting, typed)
    assert Config(config.home).get(setting) == value


@pytest.mark.parametrize(
    ("setting", "typed", "says"),
    [
        (general.LOCAL_ONLY, "maybe", "true or false"),
        (general.MODE, "never", "'ask', 'edits' or 'auto'"),
        (general.PORT, "70000", "65535"),
        (general.PORT, True, "whole number"),
        (general.TIMEZONE, "Mars/Olympus", "Europe/Lisbon"),
        (general.WORKSPACE, "notes", "full path"),
        (general.WORKSPACE, "/", "overlap"),
        (general.WORKSPACE, "~/../home/people", "overlap"),
        (general.HOST, "everyone", "IP address"),
    ],
)
def test_a_wrong_value_is_refused_with_what_would_be_right(config, setting, typed, says):
    with pytest.raises(BadSetting, match=says):
        config.set(setting, typed)
    assert not config.home.config.exists()


def test_an_edit_by_hand_counts_at_once_and_survives_kiths_own(config):
    assert config.get(general.MODE) == "ask"
    config.home.config.write_bytes(b'\xef\xbb\xbf# mine\r\napprovals.mode = "auto"\r\nold = 1\r\n')
    assert config.get(general.MODE) == "auto"

    config.set(general.NAME, 'Jo "J"\nx = 1')
    config.set(general.MODE, "edits")
    assert config.home.config.read_text().startswith("# mine")
    assert config.get(general.NAME) == 'Jo "J"\nx = 1'
    assert config.check(general.SETTINGS) == ["old"]


def test_a_wrong_stored_value_never_falls_back_to_a_less_safe_default(config):
    config.home.config.write_text('[privacy]\nlocal_only = "yess"\n')
    with pytest.raises(BadSetting, match=r"kith config set privacy\.local_only"):
        config.get(general.LOCAL_ONLY)


def test_a_file_that_does_not_parse_names_its_line_and_is_left_alone(config):
    config.home.config.write_text('name = "Jo"\ntimezone = Europe/Lisbon\n')
    with pytest.raises(BadSetting, match="line 2"):
        config.set(general.NAME, "Sam")
    assert "Jo" in config.home.config.read_text()
