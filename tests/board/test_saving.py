import pytest

from riskodds import RiskError, Scenario, save_scenario


def test_what_a_save_replaces_is_kept(risk, tmp_path):
    file = tmp_path / "position.csv"
    for _ in range(2):
        assert "kept" not in risk("convert examples/archipelago.map", file).err
    for work, copy in ("one", "old-1"), ("two", "old-2"), ("one", "old-1"):
        file.write_text(work)
        assert f"position.{copy}.csv" in risk("convert examples/archipelago.map", file).err
    copies = {path.name: path.read_text() for path in tmp_path.iterdir() if path != file}
    assert copies == {"position.old-1.csv": "one", "position.old-2.csv": "two"}


def test_a_read_only_file_is_left_alone(tmp_path):
    file = tmp_path / "game.json"
    file.write_text("work")
    file.chmod(0o444)
    with pytest.raises(RiskError, match="read-only"):
        save_scenario(Scenario(), file)
    assert [path.read_text() for path in tmp_path.iterdir()] == ["work"]
