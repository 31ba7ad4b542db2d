"""Word documents, whose text is then read as any text file is."""

import io
from typing import Any

from corpora.read_report import ReadReport

# python-docx's own ``text`` lacks tracked insertions and what is typed into a form's fields.
_RUNS = ".//w:r[not(ancestor::w:moveFrom or ancestor::w:txbxContent)]"
_LINES = ".//w:tr[not(ancestor::w:tc)] | .//w:p[not(ancestor::w:tc or ancestor::w:txbxContent)]"


def word_text(data: bytes, report: ReadReport) -> str:
    """Give each paragraph a line, and each row of a table a line with tabs between its cells."""
    import docx

    try:
        document = docx.Document(io.BytesIO(data))
        headings = {s.style_id for s in document.styles if str(s.name).startswith("Heading")}
    except Exception as error:  # A damaged file can fail anywhere in zip, XML or python-docx.
        raise report.error(f"the document is damaged or is not .docx: {error}.") from error
    for _ in document.element.xpath(".//w:txbxContent | .//w:del[w:r]"):
        report.note("Left out a text box or a tracked deletion")
    lines = []
    for block in document.element.xpath(_LINES):
        cells = [" ".join(map(_text, cell.p_lst)).split() for cell in block.xpath("w:tc")]
        mark = "# " if not cells and block.style in headings else ""
        lines.append("\t".join(map(" ".join, cells)) if cells else mark + _text(block))
    return "\n".join(lines)


def _text(paragraph: Any) -> str:
    return "".join(run.text for run in paragraph.xpath(_RUNS))
