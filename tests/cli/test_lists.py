import pytest


@pytest.mark.parametrize(
    ("pasted", "plain"),
    [
        ("path 72 22, 8, 2", "path 72 22 8 2"),
        ("path 72, 22 , 8,", "path 72 22 8"),
        ("path 72 22,8,2", "path 72 22 8 2"),
        ("path '72, 22, 8'", "path 72 22 8"),
        ("path 72 [22, 8, 2]", "path 72 22 8 2"),
        ("path 1,000, 2, 1", "path 1000 2 1"),
        ("path 9 Peru=2:wall, 3", "path 9 Peru=2:wall 3"),
        ("need 3, 2", "need 3 2"),
        ("luck 21, 8, 8, 0", "luck 21 8 8 0"),
        ("luck 21,8,8,0", "luck 21 8 8 0"),
        ("20, 10", "20 10"),
    ],
)
def test_a_list_pasted_with_its_commas(risk, pasted, plain):
    assert risk(pasted) == (0, risk(plain).out, "")


@pytest.mark.parametrize("word", ["2,5", "10,100,2"])
def test_a_comma_that_could_be_part_of_a_number_is_refused(risk, word):
    assert "must be a whole number" in risk(f"path 72 {word}").err
