"""Getting a board to another device."""

import pytest
import segno

from riskodds import RiskError, load_scenario, scenario_link
from riskodds._cli.output import tell_as_code
from tests.conftest import ROOT

SCENARIO = load_scenario(ROOT / "examples/australia.json")
SITE = "https://example.org/risk/"


def test_a_link_points_at_the_address_given(risk):
    link = risk("convert examples/australia.json --address", SITE).out.strip()
    assert link == SITE + scenario_link(SCENARIO) == scenario_link(SCENARIO, address=SITE)
    assert load_scenario(link) == SCENARIO


def test_a_link_takes_an_edition(risk):
    link = risk("convert examples/australia.json --edition global-domination").out.strip()
    assert load_scenario(link) == SCENARIO.with_edition("global-domination")


def test_an_address_copied_from_the_browser_loses_its_old_board():
    assert scenario_link(SCENARIO, address=f"{SITE}#s1=old") == SITE + scenario_link(SCENARIO)


@pytest.mark.parametrize("address", ["example.org", "ftp://example.org", "https://", 7])
def test_what_is_no_address_is_refused(address):
    with pytest.raises(RiskError, match="An address starts with"):
        scenario_link(SCENARIO, address=address)


def test_an_address_does_not_go_with_a_file(risk, tmp_path):
    ran = risk("convert examples/australia.json --address", SITE, tmp_path / "a.json")
    assert (ran.status, list(tmp_path.iterdir())) == (2, [])


def test_the_code_for_a_phone_draws_the_light_cells(capsys):
    tell_as_code("http://192.0.2.7:8042/")
    lines = capsys.readouterr().err.splitlines()
    dark = [[cell not in light for cell in line] for line in lines for light in ("▀█", "▄█")]
    cells = segno.make_qr("http://192.0.2.7:8042/").matrix_iter(border=2)
    assert dark[:-1] == [list(map(bool, row)) for row in cells]
