"""Bytes as text, in the encoding that was named or else the one that makes sense of them."""

import codecs
import re
import unicodedata
from contextlib import suppress

from .._core.errors import RiskError, UnreadableError, quoted, warn

_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}
_WESTERN = "cp1252"
# What may be guessed, commonest first, each with a name that `encoding` accepts.
_GUESSES = {
    _WESTERN: "Windows-1252",
    "cp1250": "Windows-1250",
    "cp1251": "Windows-1251",
    "mac-roman": "MacRoman",
    "cp932": "Shift-JIS",
    **{f"cp{page}": f"Windows-{page}" for page in range(1253, 1258)},
    "gb18030": "GB18030",
    "big5hkscs": "Big5",
    "cp949": "EUC-KR",
    "euc_jis_2004": "EUC-JP",
    "iso8859-2": "ISO-8859-2",
    "koi8-r": "KOI8-R",
    "cp866": "CP866",
    "cp850": "CP850",
    "cp874": "CP874",
}
# On a name or two, the detector barely tells one encoding from another, so the common ones lead.
_LEAD = dict.fromkeys(["cp1250", "cp1251", "mac-roman", "cp932"], 3)
# Two bytes of these are often valid UTF-8 by chance.
_DOUBLE_BYTE = ("gb18030", "big5hkscs", "cp949", "euc_jis_2004")
_SAMPLE_BYTES = 20_000

# Punctuation that sits beside letters in ordinary Western text.
_PUNCTUATION = "\u2018\u2019“”„«»\u2039\u203a\u2013—…\xb4·°²™®©€•\xd7\xa0\xad"
# What another encoding's letters turn into, in a word whose letters are given by `_shape`.
_ODD_SHAPE = re.compile(
    r"[aAeExX]\$|\$[aAeExX]|\$\$"  # £ukasz, Micha³
    r"|[aex][EX]|[AEX][EX][aex]"  # JosŽ, JŸrgen
    r"|[aAeE][xX]|[xX][aAeE]"  # Two scripts.
    r"|^\.*([eE$]\.*){3,}$|[eE]{5}"  # Èâàí
    r"|!"
)
_ODD_SPELLING = re.compile(
    "[øèìù].*[áíýìšž]|[áíýšž].*[øìù]"  # Dvoøák
    "|[çü].*[ðþý]|[ðþý].*[çü]|^ð|[þõ]$"  # Çaðrý, Gyõzõ
    "|^[ªº™][^\\W\\d]|[\u2018\u2019“”][†‡‰]"  # ªtefan
    "|^[b-df-hj-np-tv-z]+š[b-df-hj-np-tv-z]+$"  # Bjšrn
    "|[a-z]\u2018$|[a-z]{2}[\u2013—][ans]$|ƒ"  # Zoë, Ramón and Émile from a Mac.
)


def text_of(data: bytes, encoding: str | None = None) -> str:
    """The text in `data`. A byte-order mark is surer than `encoding`, and so comes first."""
    codec = None if encoding is None else codec_named(encoding)
    if data.startswith(codecs.BOM_UTF8):
        data, codec = data.removeprefix(codecs.BOM_UTF8), None
    codec = next((name for mark, name in _MARKS.items() if data.startswith(mark)), codec)
    # Unmarked UTF-16 gives itself away: in Latin text, every other byte is zero.
    for half, name in (data[1:200:2], "utf-16-le"), (data[:200:2], "utf-16-be"):
        if not codec and half.count(0) > len(half) / 2:
            codec = name
    try:
        return data.decode(codec or "utf-8")
    except UnicodeError:
        if not codec:
            return _guessed(data)
    if encoding:
        raise UnreadableError(f"It is not {encoding} text, or is damaged. Check the encoding.")
    raise UnreadableError(f"Its {codec.upper()} text is damaged or cut short.")


def codec_named(encoding: str) -> str:
    """Python's codec for a name. Files said to be Shift-JIS, say, use Windows' wider form of it."""
    with suppress(LookupError, TypeError, ValueError):
        "".encode(encoding)  # Codecs such as "zip" exist, but are not for text.
        wider = {codecs.lookup(name).name: codec for codec, name in _GUESSES.items()}
        return wider.get(codecs.lookup(encoding).name, encoding)
    raise RiskError(
        f"There is no encoding called {quoted(encoding)}. "
        "Try UTF-8, Windows-1250, Windows-1251, Windows-1252, Shift-JIS or MacRoman."
    )


def _guessed(data: bytes) -> str:
    """Text that is not all UTF-8. Cells that are stay so, since two editors may have had a hand."""
    if b"\0" in data:  # Not text at all, as the caller will say.
        return data.decode(_WESTERN, "replace")
    # None of these bytes is ever the second half of a character.
    cells = re.split(rb"([\r\n\t,;]+)", data)
    foreign = [cell for cell in dict.fromkeys(cells) if not cell.isascii()]
    old = [cell for cell in foreign if cell.decode(errors="ignore").encode() != cell]
    codec = _likeliest(old)
    if codec in _DOUBLE_BYTE and len(old) > len(foreign) / 2:
        old = foreign
    read = {cell: cell.decode(codec, "replace") for cell in old}
    mixed = len(old) < len(foreign)
    if mixed or codec != _WESTERN or any("\ufffd" in text for text in read.values()):
        warn(
            f"{'Part of it' if mixed else 'It'} is not UTF-8, and was read as {_GUESSES[codec]}, "
            f"as in {quoted(read[old[0]].strip())}. If that is wrong, save it as UTF-8"
            f"{'' if mixed else ', or name its encoding'}."
        )
    return "".join(read.get(cell) or cell.decode() for cell in cells)


def _likeliest(cells: list[bytes]) -> str:
    """The encoding that gives the fewest odd words. The detector chooses among equals."""
    # English headers and territories would drown the few words that tell.
    words = [word for cell in cells for word in cell.split() if not word.isascii()]
    sample = b" ".join(words)[:_SAMPLE_BYTES]
    if _oddities(sample, _WESTERN) <= sample.count(b" ") // 12:  # A long file may have a slip.
        return _WESTERN
    import chardet

    found = chardet.detect_all(
        sample, ignore_threshold=True, include_encodings=_GUESSES, compat_names=False
    )
    found.sort(key=lambda guess: -guess["confidence"] * _LEAD.get(guess["encoding"] or "", 1))
    ranked = [codec for guess in found if (codec := guess["encoding"]) in _GUESSES]
    return min([_WESTERN, *ranked, *_GUESSES], key=lambda codec: _oddities(sample, codec))


def _oddities(sample: bytes, codec: str) -> int:
    """How many words nobody would have typed, if `sample` is read with `codec`."""
    text = sample.decode(codec, "replace")
    if codec == _WESTERN:  # Words may be run together, as in NordÖsterreich, McÉwan and CAFÉs.
        text = re.sub(r"(?<=[a-zß-ÿ])(?=[À-ÖØ-Þ][a-zß-ÿ])|(?<=[A-Z][À-ÖØ-Þ])(?=s\b)", " ", text)
    # A Spanish question, a cubic metre and a row of one sign are all in order.
    text = re.sub(r"(?<!\S)[¿¡]+(?=[A-Za-zÁÉÍÓÚ])|(?<![A-Za-z])[ck]?m³|(\W)\1\1+", " ", text)
    return sum(
        bool(_ODD_SHAPE.search("".join(map(_shape, word))) or _ODD_SPELLING.search(word.lower()))
        for word in re.findall(r"[A-Za-z\x80-\U0010ffff]+", text)
    )


def _shape(letter: str) -> str:
    """a, e or x, in its case, for a plain, accented or non-Latin letter; $ a sign; ! junk."""
    category = unicodedata.category(letter)
    if letter in _PUNCTUATION or letter in "ªº":
        return "."
    if category[0] == "C" or letter == "\ufffd" or "\uff61" <= letter <= "\uff9f":
        return "!"  # The last are half-width kana, which most stray bytes are in Shift-JIS.
    if category[0] not in "LM" or "\u02b0" <= letter <= "\u02ff":
        return "$" if letter < "\u3000" else "."
    shape = "a" if letter.isascii() else "e" if letter < "\u0250" else "x"
    return shape.upper() if letter.isupper() else shape
