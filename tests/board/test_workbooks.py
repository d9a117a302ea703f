import io
import json
import zipfile
from base64 import b64encode

import openpyxl
import pytest

from riskodds import RiskError, RiskWarning, Scenario, game_luck, load_scenario
from riskodds._api.door import respond
from riskodds._files import log

HEADER = ["Territory", "Owner", "Armies"]
ROWS = [["Friday"], [], HEADER, ["Siam", "Zoë", 12.0, None, "a\nnote"], ["India", "red", 1200]]
LOG = [log.LOG.required, ["a", "b", 9, 4, 6, 0]]
POSITION = Scenario(
    {"Siam": {"owner": "Zoë", "armies": 12}, "India": {"owner": "red", "armies": 1200}}
)


def zipped(parts):
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return out.getvalue()


def xlsx(merge=None, **sheets):
    book, out = openpyxl.Workbook(), io.BytesIO()
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
        if merge:
            sheet.merge_cells(merge)
    book.save(out)
    return out.getvalue()


def ods_cell(value):
    if isinstance(value, int | float):
        return f'<t:table-cell o:value="{value}"><x:p>{value:,.2f}</x:p></t:table-cell>'
    if value and value.startswith("<"):
        return value
    return f"<t:table-cell><x:p>{value or ''}</x:p></t:table-cell>"


def ods(repeat=1, **sheets):
    """As LibreOffice writes one, with empty cells repeated out to the edges."""
    rest = '<t:table-cell t:number-columns-repeated="16000"/>'
    tables = "".join(
        f'<t:table t:name="{name}">'
        + "".join(
            f'<t:table-row t:number-rows-repeated="{repeat if row is rows[-1] else 1}">'
            f"{''.join(map(ods_cell, row))}{rest}</t:table-row>"
            for row in rows
        )
        + f'<t:table-row t:number-rows-repeated="1048000">{rest}</t:table-row></t:table>'
        for name, rows in sheets.items()
    )
    spaces = " ".join(
        f'xmlns:{short}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
        for short, name in [("o", "office"), ("t", "table"), ("x", "text")]
    )
    return zipped({"content.xml": f"<o:document-content {spaces}>{tables}</o:document-content>"})


each_kind = pytest.mark.parametrize("book", [xlsx, ods])


@pytest.fixture
def saved(tmp_path):
    def save(data):
        (tmp_path / "book").write_bytes(data)
        return tmp_path / "book"

    return save


@each_kind
def test_each_door_finds_its_sheet(book, saved, risk):
    data = book(Notes=[["hello"]], Blank=[HEADER], Log=LOG, Board=ROWS)
    assert load_scenario(saved(data)) == POSITION
    assert game_luck(saved(data)).battles[0].attackers_left == 6
    assert risk("path --via India,Siam", saved(data)).status == 0

    def ask(route, **body):
        return json.loads(respond(route, json.dumps(body).encode())[1])

    content = b64encode(data).decode()
    assert ask("/page/open", name="b", content=content)["kind"] == "position"
    text = ask("/page/open", name="b", content=content, prefer="log")["log"]
    url = f"data:;base64,{content}"
    assert ask("/api/v1/luck", log=url)["players"] == ask("/api/v1/luck", log=text)["players"]
    assert ask("/api/v1/path", scenario=url, via=["India", "Siam"])["attackers"] == 1200
    assert "damaged" in ask("/api/v1/luck", log=url + "!")["detail"]


@each_kind
def test_two_sheets_with_a_position_are_warned_of(book, saved):
    with pytest.warns(RiskWarning, match='"One" is read, and not "Two"'):
        assert load_scenario(saved(book(One=ROWS, Two=ROWS[:-1]))) == POSITION


@each_kind
@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ([*ROWS, ["Peru", "red", 2.5]], 'sheet "S": row 6: Armies must be a whole number'),
        ([*ROWS, ["Peru", "red"]], "row 6: The armies cell is empty"),
        ([*ROWS, ["Siam", "red", 1]], "row 6: Siam is listed twice: here and on row 4"),
        ([*ROWS, ["Peru", "#REF!", 1]], "row 6: The owner cell is a formula that failed"),
        ([*ROWS, ["Peru", "a", 1, None, "Ural", "b", 2]], "row 6: .* in a second table"),
        ([HEADER[:2]], 'sheet "S": row 1: The header has no armies column'),
        ([HEADER], "a header and no territories"),
        ([["hello"]], 'sheet "S": No header row'),
        (LOG, "a battle log, not a position"),
    ],
    ids=range(9),
)
def test_an_error_names_the_sheet_and_the_row(book, saved, rows, message):
    with pytest.raises(RiskError, match=message):
        load_scenario(saved(book(S=rows)))


@each_kind
def test_an_impossible_battle_names_its_row(book, saved):
    with pytest.raises(RiskError, match='sheet "S": row 3: 9 v 4 cannot end'):
        game_luck(saved(book(S=[*LOG, ["a", "b", 9, 4, 10, 0]])))


@each_kind
@pytest.mark.parametrize(
    "rows",
    [
        [["Siam", "Zoë", 12], ["India", "red", 1200]],
        [["Territory", "Zoë", "red"], ["Siam", 12], ["India", None, 1200]],
        [[*HEADER, None, *HEADER], ["Siam", "Zoë", 12, None, "India", "red", 1200]],
    ],
    ids=["no header", "a column for each player", "side by side"],
)
def test_a_sheet_has_any_layout_that_text_has(book, saved, rows):
    assert load_scenario(saved(book(S=rows))) == POSITION


@each_kind
def test_hands_may_have_a_sheet_of_their_own(book, saved):
    data = book(Hands=[["Player", "Cards"], ["Red", 4]], Board=ROWS)
    assert load_scenario(saved(data)).cards == {"red": 4}


def test_a_stray_cell_in_the_far_corner_costs_nothing(saved):
    book, out = openpyxl.Workbook(), io.BytesIO()
    for row in ROWS:
        book.active.append(row)
    book.active["XFD5000"] = "x"
    book.save(out)
    assert load_scenario(saved(out.getvalue())) == POSITION


def test_a_merged_owner_holds_each_row(saved):
    merged = '<t:table-cell t:number-rows-spanned="2"><x:p>a<x:s/>b</x:p></t:table-cell>'
    for data in (
        xlsx("B2:B3", S=[HEADER, ["Siam", "a b", 1], ["Peru", None, 2]]),
        ods(S=[HEADER, ["Siam", merged, 1], ["Peru", "<t:covered-table-cell/>", 2]]),
    ):
        assert load_scenario(saved(data)).holding("Peru").owner == "a b"


def test_a_formula_counts_as_its_saved_value(saved):
    data = xlsx(S=[HEADER, ["Siam", "a", "=0.1*3*10"]])
    for unsaved in data, ods(S=[HEADER, ["Siam", "a", '<t:table-cell t:formula="of:=1"/>']]):
        with pytest.raises(RiskError, match="row 2: The armies cell is a formula with no saved"):
            load_scenario(saved(unsaved))
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        parts = {name: archive.read(name) for name in archive.namelist()}
    sheet = "xl/worksheets/sheet2.xml"
    parts[sheet] = parts[sheet].replace(b"</f>", b"</f><v>3.0000000000000004</v>")
    assert load_scenario(saved(zipped(parts))).holding("Siam").armies == 3


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: zipped({"content.xml": bytes(26 * 2**20)}), "limit of 25 MB"),
        (lambda: ods(repeat=10**9, S=ROWS), "limit of 20,000 rows"),
        (lambda: ods(repeat=10**9, **{name: [["x" * 999]] for name in "ABC"}), "limit of 10 MB"),
        (lambda: xlsx(S=ROWS)[:-100], "damaged, cut short"),
        (lambda: zipped({"content.xml": "<a>"}), "damaged, cut short"),
        (lambda: zipped({"game.csv": ""}), "not an .xlsx or .ods workbook"),
    ],
    ids=range(6),
)
def test_a_vast_or_damaged_workbook_is_refused(saved, make, message):
    with pytest.raises(RiskError, match=message):
        load_scenario(saved(make()))
