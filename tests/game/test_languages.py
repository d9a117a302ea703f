import csv
import subprocess
import sys

import pytest

from riskodds import RiskError, Scenario, best_plan, load_map
from riskodds._board.hands import parse_hand
from riskodds._board.languages import colours, display_names, in_english
from riskodds._board.map import _OTHER_SPELLINGS, Continent, Map, Territory
from riskodds._core.names import find, fold, keyboard_forms
from riskodds._files.files import log_in, scenario_in
from tests.conftest import ROOT

BOARD = load_map()
LOOK_UPS = [(BOARD.territory, BOARD.territories), (BOARD.continent, BOARD.continents)]


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        *[("Lodz", "Łódź"), ("lod", "Łódź"), ("Tromso", "Tromsø"), ("Tromsoe", "Tromsø")],
        *[("Giessen", "Gießen"), ("Koeln", "Köln"), ("Koln", "Köln"), ("Aero", "Ærø")],
        *[("Da Nang", "Đà Nẵng"), ("Djakovo", "Đakovo"), ("Thingvellir", "Þingvellir")],
        *[("DIYARBAKIR", "Diyarbak\u0131r"), ("izmir", "İzmir"), ("Hawaii", "Hawai\u02bbi")],
        *[("ΑΘΗΝΑ", "Αθήνα"), ("Кишинев", "Кишинёв"), ("ﾊﾟﾘ", "パリ"), ("مصر", "مِصْر")],
    ],
)
def test_a_name_is_found_from_a_plainer_keyboard(typed, name):
    assert find(typed, [name, "Other"], "territory") == name


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("バリ", "パリ"),
        ("ハ", "パリ"),
        ("पुरी", "पारा"),
        ("Бийск", "Бииск"),
        ("ปู", "ป่า"),
        ("하", "한국"),
    ],
)
def test_marks_that_matter_tell_names_apart(one, other):
    with pytest.raises(RiskError, match="There is no"):
        find(one, [other], "territory")


def test_a_name_as_written_comes_before_a_plainer_form():
    assert find("Lo", ["Łódź", "London"], "territory") == "London"
    assert find("tromso", ["Tromsø", "Tromsö"], "territory") == "Tromsö"


def test_every_word_has_one_meaning_and_finds_it():
    text = (ROOT / "src/riskodds/_board/languages.csv").read_text(encoding="utf-8")
    continents = [continent.name for continent in BOARD.continents]
    for kind, *cells in list(csv.reader(text.splitlines()))[1:]:
        english = cells[0].split("|")[0]
        for word in "|".join(cells).split("|"):
            assert {in_english(kind)[form] for form in keyboard_forms(word)} == {english}
            if kind == "place":
                look_up = BOARD.continent if english in continents else BOARD.territory
                assert look_up(word).name == english


def test_every_place_has_a_name_to_show():
    places = {place.name for place in (*BOARD.territories, *BOARD.continents)}
    assert {code: set(names) for code, names in display_names().items()} == dict.fromkeys(
        ["de", "fr", "es", "it", "nl", "pt"], places
    )
    assert display_names()["de"]["Iceland"] == "Island"
    assert colours()["grun"] == colours()["vert"] == "green"


@pytest.mark.parametrize(("look_up", "places"), LOOK_UPS)
def test_every_english_prefix_keeps_its_meaning(look_up, places):
    names = [place.name for place in places]
    spellings = {s: n for n in names for s in [n, *_OTHER_SPELLINGS.get(n, n).split(", ")]}
    whole = {fold(spelling): name for spelling, name in spellings.items()}
    for typed in {spelling[:end] for spelling in spellings for end in range(1, len(spelling) + 1)}:
        key = fold(typed)
        meant = [whole[key]] if key in whole else [n for n in names if fold(n).startswith(key)]
        if len(meant) == 1:
            assert look_up(typed).name == meant[0]
        elif meant:
            with pytest.raises(RiskError, match="could be"):
                look_up(typed)


def test_foreign_prefixes_and_plain_spellings():
    found = [BOARD.territory(name).name for name in ("Ostaus", "Suedafrika", "Aegypten", "Mid")]
    assert found == ["Eastern Australia", "South Africa", "Egypt", "Middle East"]


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ("Ostaustralein", "Did you mean Eastern Australia"),
        ("Islandya", "Did you mean Iceland"),
        ("Australien", "Australia is a continent"),
        ("Asia", "Asia is a continent"),
        ("America", "There is no territory"),
        ("Nord", "could be"),
    ],
)
def test_hints_do_not_mislead(typed, message):
    with pytest.raises(RiskError, match=message):
        BOARD.territory(typed)


def test_another_map_keeps_its_own_names():
    places = (Territory(name, "Sea", ()) for name in ("Island of Fog", "Iceland", "Ireland"))
    board = Map(tuple(places), (Continent("Sea", 1),))
    assert board.territory("Island").name == "Island of Fog"
    assert board.territory("Islande").name == "Iceland"
    with pytest.raises(RiskError, match="India is on the classic board"):
        board.territory("Indien")


def game(*owners):
    held = zip(["Peru", "Brazil", "Argentina"], owners, [9, 1, 1], strict=True)
    return Scenario({name: {"owner": owner, "armies": armies} for name, owner, armies in held})


def test_a_colour_finds_its_player_in_any_language():
    scenario = game("blue", "Rot", "grey")
    assert scenario.position.territories("blau") == ["Peru"]
    assert scenario.position.territories("red") == scenario.position.territories("rouge")
    assert scenario.position.income("gris") == 3
    assert best_plan(scenario, player="bleu", eliminate="rojo") == best_plan(
        scenario, player="blue", eliminate="Rot"
    )


def test_two_owners_are_never_merged():
    position = game("blue", "blau", "red").position
    assert position.territories("Blau") == ["Brazil"]
    with pytest.raises(RiskError, match="could be blau or blue"):
        position.territories("bleu")
    after = position.after_battle("Pérou", "Brésil", (9, 0))
    assert after.territories("blau") == []
    with pytest.raises(RiskError, match='no player called "blau"'):
        best_plan(after, player="blue", eliminate="blau")


def test_the_command_takes_them_everywhere(risk, tmp_path):
    file = tmp_path / "spiel.csv"
    file.write_text("Land;Spieler;Armeen\nPeru;blue;9\nBrasilien;red;2\nArgentinien;red;1\n")
    for english, foreign in [
        ("path --via Peru,Brazil --stage Brazil", "path --via Pérou,Brésil --stage Brasile"),
        ("plan --player blue --take Brazil", "plan --player azul --take Brasil"),
        ("plan --player blue --eliminate red", "plan --player blauw --eliminate rood"),
        ("plan --player blue --continent SA", "plan --player blu --continent Südamerika"),
        ("convert --cards red=cavalry,wild", "convert --cards rosso=cavalleria,jolly"),
    ]:
        assert risk(foreign, file) == (ran := risk(english, file))
        assert ran.status == 0


@pytest.mark.parametrize(
    "header",
    [
        "Land;Spieler;Armeen;Notiz",
        "Territoire;Joueur;Armées;Couleur",
        "País;Color;Ejércitos;",
        "Territorio;Giocatore;Armate;",
        "Gebied;Speler;Legers;",
        "Território;Jogador;Exércitos;",
        "country;player;troops;Spieler",
        "territory;owner;armies;land",
    ],
)
def test_a_positions_header(header):
    assert scenario_in(f"{header}\nIsland;rot;3;x\n") == Scenario(
        {"Iceland": {"owner": "rot", "armies": 3}}
    )


@pytest.mark.parametrize(
    "header",
    [
        "Angreifer;Verteidiger;Angreifende Armeen;Verteidigende Armeen;Angreifer übrig;"
        "Verteidiger uebrig",
        "Attaquant;Défenseur;Attaquants;Défenseurs;Attaquants restants;Défenseurs restants",
    ],
)
def test_a_logs_header(header):
    (battle,) = log_in(f"{header}\nrot;blau;5;3;4;0\n")
    assert (battle.defender, battle.attackers, battle.attackers_left) == ("blau", 5, 4)


def test_kinds_of_card():
    assert parse_hand("2 Reiter, Kanone") == ("cavalry", "cavalry", "artillery")


def test_english_never_loads_the_other_languages():
    program = (
        "import riskodds; from riskodds._board.languages import _rows\n"
        "s = riskodds.Scenario({'peru': {'owner': 'Red', 'armies': 3}}, path=['Peru', 'bra'])\n"
        "s.position.attacks('red'); assert not _rows.cache_info().misses"
    )
    subprocess.run([sys.executable, "-c", program], check=True)
