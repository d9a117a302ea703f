"""Whether the fonts can write the names in a plot."""

from collections import defaultdict
from collections.abc import Iterable
from unicodedata import category

from matplotlib.font_manager import FontProperties, findfont, get_font
from matplotlib.text import Text

from ..._core.errors import quoted, warn

_UNSEEN = ("Cc", "Cf")
"""Line ends, joiners and the like, which need no shape."""


def warn_of_missing_letters(texts: Iterable[Text]) -> None:
    """Give one warning that lists the letters in a plot's `texts` which its fonts cannot draw.

    Names of players and territories may be in any script. This tells the user why some show as
    boxes and how to mend that, in place of Matplotlib's own warning for every letter.
    """
    written: defaultdict[FontProperties, set[str]] = defaultdict(set)
    for text in texts:
        written[text.get_fontproperties()].update(text.get_text())
    lacking = {
        letter for style, letters in written.items() for letter in _missing_letters(style, letters)
    }
    if lacking:
        warn(
            f"The plot's font lacks {quoted(''.join(sorted(lacking)))}, which shows as boxes. "
            "Add a font with those letters to Matplotlib's font.family setting."
        )


def _missing_letters(style: FontProperties, letters: set[str]) -> set[str]:
    """Return the visible `letters` that no font of this style has.

    A plot shows those as boxes, say in a player's name, so the user is warned about them.
    """
    one_family = style.copy()
    for family in style.get_family():  # Matplotlib falls back on each in turn.
        one_family.set_family(family)
        font = get_font(findfont(one_family))
        letters = {letter for letter in letters if not font.get_char_index(ord(letter))}
    return {letter for letter in letters if category(letter) not in _UNSEEN}
