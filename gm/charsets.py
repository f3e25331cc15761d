"""Bytes to text: by the byte-order mark, then the stated charset, then UTF-8, then Windows."""

import codecs

_ALIASES = {
    "windows-874": "cp874",
    "iso-8859-8-i": "iso-8859-8",
    "gb2312": "gb18030",
    "windows-31j": "cp932",
}


def decode(data: bytes, charset: str | None = None) -> str:
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return data.decode("utf-16", "replace")
    for name in ("utf-8" if data.startswith(codecs.BOM_UTF8) else charset, "utf-8"):
        try:
            if name:
                return data.decode(_ALIASES.get(name, name))
        except (LookupError, ValueError):
            continue
    return data.decode("cp1252", "replace")
