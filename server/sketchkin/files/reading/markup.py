"""From bytes to a tree of elements, running nothing and fetching nothing."""

import gzip
import io
import re
import zlib
from contextlib import suppress

from lxml import etree

from sketchkin.errors import InputError

type Element = etree._Element

SVG = "{http://www.w3.org/2000/svg}"
INKSCAPE = "{http://www.inkscape.org/namespaces/inkscape}"
XLINK = "{http://www.w3.org/1999/xlink}"

MAX_BYTES = 50_000_000
MAX_DEPTH = 128  # editors nest a few dozen deep; Python's stack ends not far past this
TOO_DEEP = f"This file nests groups or clones more than {MAX_DEPTH} deep. Ungroup some of them."

# If these words can be read a byte at a time, they are untrue. .NET writes them into UTF-8.
_FALSE_DECLARATION = re.compile(rb"^(?:\xef\xbb\xbf)?<\?xml[^>]*utf-16[^>]*>", re.IGNORECASE)


def unpacked(data: bytes) -> bytes:
    """A file's content, whether or not it is compressed, if it is within the limit."""
    if data.startswith(b"\x1f\x8b"):
        try:
            data = gzip.GzipFile(fileobj=io.BytesIO(data)).read(MAX_BYTES + 1)
        except (OSError, EOFError, zlib.error) as error:
            raise InputError("This compressed file is damaged or cut short.") from error
    if len(data) > MAX_BYTES:
        raise InputError(f"This file holds more than {MAX_BYTES // 10**6} MB, which is the limit.")
    return data


def parse(data: bytes) -> Element:
    """The <svg> element of an SVG or SVGZ file."""
    text = _FALSE_DECLARATION.sub(b"", unpacked(data).lstrip())
    if not text:
        raise InputError("This file is empty.")
    # huge_tree admits embedded bitmaps past 10 MB; libxml2 still bounds the growth of entities.
    parser = etree.XMLParser(
        resolve_entities="internal",  # type: ignore[arg-type]
        no_network=True,
        huge_tree=True,
        recover=True,
    )
    root = None
    with suppress(etree.XMLSyntaxError):
        root = etree.fromstring(text, parser)
    # Only faults of namespaces are recovered from: markup from a web page declares no prefixes.
    for fault in parser.error_log.filter_from_errors():
        if fault.domain_name != "NAMESPACE":
            raise InputError(_explain(f"{fault.message.strip()}, line {fault.line}", text))
    if root is None or name_of(root) != "svg":
        raise InputError("This is not an SVG file.")
    if root.xpath(f"boolean({'/*' * (MAX_DEPTH + 1)})"):
        raise InputError(TOO_DEEP)
    return root


def name_of(element: Element) -> str:
    """An SVG element's name. Markup pasted from a web page has no namespace."""
    return element.tag.removeprefix(SVG) if isinstance(element.tag, str) else ""


def href(element: Element) -> str:
    return (
        element.get("href") or element.get(f"{XLINK}href") or element.get("xlink:href", "")
    ).strip()


def _explain(fault: str, text: bytes) -> str:
    if b"svg" not in text[:100_000].replace(b"\0", b""):
        return "This is not an SVG file."
    if "amplification" in fault:
        return "This file's entities expand to far more text than the file holds."
    if "depth" in fault:
        return TOO_DEEP
    return f"This SVG file is damaged: {' '.join(fault.split())[:200]}."
