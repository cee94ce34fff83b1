"""This module says which slip made a line invalid TOML. tomllib says only where it stopped."""

import re
import unicodedata

from p2pcards.text import Text

_QUOTE_IT = Text("Text needs straight quotes, and a Windows path single ones.")
_ANY_OTHER = Text("Write each setting as: key = value")

_MOST_READ = 5000
_VALUE = r"=\s*"
_ITS_END = r"\s*([,}]|$)"
_QUOTED = re.compile(r"""\"(?:[^"\\]|\\.)*"|'[^']*'""")

# The first that fits the line is given, once its comment is out and each whole string is a §.
_SLIPS = {
    r"^\s*```": Text("Delete the lines of backticks. They came with the page that it is from."),
    r"^\s*(;|//)|\s(;|//)\s*\w": Text("A comment starts with #."),
    r"[“”„‘’«»]": _QUOTE_IT,
    r"[\"']": Text("A quote is left open. Close it on the same line."),
    r"^\s*\[": Text("Write a section's line as [[table]] or [[join]], with nothing else on it."),
    r"^[^=]*$|^\s*\w+\s+\w[^=]*=": _ANY_OTHER,
    rf"{_VALUE}$": Text("The value is missing. Give one, or delete the line."),
    rf"{_VALUE}(?!(true|false)\b)(?i:true|false|yes|no|on|off){_ITS_END}": Text(
        "Write true or false, in small letters. Any other word goes in quotes."
    ),
    rf"{_VALUE}-?\d+,\d": Text("Write a number with a point and no commas, like 0.5 or 1000."),
    rf"{_VALUE}(?!(true|false)\b)[^\s\d.+\-\[{{§]|{_VALUE}\.\D|{_VALUE}\d+\.\d+\.": _QUOTE_IT,
    r"=\s*\{": Text('Write options on one line, like: options = { deck = 24, swap = "yes" }'),
    rf"{_VALUE}[-+.\d]": Text("Write a number like 60 or 0.5, with nothing after it."),
}


def advice_on(line: str, column: int, complaint: str) -> Text:
    """Name the likeliest slip, given the `column`, from 1, at which tomllib made its complaint."""
    for character in line[column - 1 : column]:
        # Text pasted from a page or a chat brings spaces that only look like spaces.
        if character not in " \t" and unicodedata.category(character) in ("Zs", "Cf", "Cc"):
            return Text(
                "There is a no-break space or another unseen character there ({code}). Delete "
                "it, or type a plain space.",
                code=f"U+{ord(character):04X}",
            )
    if re.match("Cannot|Duplicate", complaint):
        return Text("That is given twice. Keep one, or start another table with [[table]].")
    if "\\" in line and re.match("Unescaped|Invalid hex|Escaped|Illegal|Unterminated", complaint):
        return _QUOTE_IT
    bare = _QUOTED.sub("§", line[:_MOST_READ]).partition("#")[0].rstrip()
    return next((advice for slip, advice in _SLIPS.items() if re.search(slip, bare)), _ANY_OTHER)
