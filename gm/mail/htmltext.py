"""HTML mail as plain lines, with `>` before what it quotes."""

import re

from selectolax.lexbor import LexborHTMLParser, LexborNode

_BLOCKS = frozenset(
    "p div br li tr ul ol table blockquote pre hr h1 h2 h3 h4 h5 h6 dd dt section".split()  # noqa: SIM905
)
_UNSEEN = frozenset(["head", "style", "script", "title", "-comment"])
_QUOTE_CLASS = re.compile(r"yahoo_quoted|protonmail_quote|gmail_attr|moz-cite-prefix|zmail_extra")
_SIGNATURE = re.compile(r"gmail_signature|moz-signature|composer_signature")


def html_to_text(html: str) -> str:
    root = LexborHTMLParser(html).body
    lines: list[str] = []
    words: list[str] = []

    def end_line(quoted: bool) -> None:
        if line := " ".join("".join(words).split()):
            lines.append(f"> {line}" if quoted else line)
        words.clear()

    # A stack and not recursion, since nesting is as deep as the sender likes. None ends a block.
    stack: list[tuple[LexborNode | None, bool, bool]] = [(root, False, False)]
    while stack:
        node, quoted, preformatted = stack.pop()
        if node is None:
            end_line(quoted)
        elif node.tag == "-text":
            text = node.text_content or ""
            first, *more = text.split("\n") if preformatted else [text]
            words.append(first)
            for line in more:
                end_line(quoted)
                words.append(line)
        elif node.tag not in _UNSEEN:
            names = f"{node.attributes.get('class')} {node.attributes.get('id')}"
            if _SIGNATURE.search(names):
                continue
            if node.tag in _BLOCKS:
                end_line(quoted)
                quoted |= node.tag == "blockquote" or bool(_QUOTE_CLASS.search(names))
                stack.append((None, quoted, preformatted))
            words.append({"td": " ", "th": " ", "li": "- "}.get(node.tag or "", ""))
            preformatted |= node.tag == "pre" or "white-space:pre" in (
                node.attributes.get("style") or ""
            ).replace(" ", "")
            stack += [
                (child, quoted, preformatted)
                for child in reversed(list(node.iter(include_text=True)))
            ]
    end_line(False)
    return "\n".join(lines)
