import io
import subprocess
import sys
import time

import pytest

from resources.extraction.conversion import converted
from resources.extraction.errors import ExtractionError
from resources.extraction.formats.libreoffice.links import remove_links
from resources.extraction.kinds import FileKind, accepted_suffixes, identify
from tests.support.needs import ROOT
from tests.support.office import png, unzipped, zipped

OLE = b"\xd0\xcf\x11\xe0"
_PREFIXES = {name: name for name in ("office", "style", "text", "manifest")}
_PREFIXES |= {"draw": "drawing", "svg": "svg-compatible"}
XMLNS = 'xmlns:xlink="http://www.w3.org/1999/xlink" ' + " ".join(
    f'xmlns:{prefix}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
    for prefix, name in _PREFIXES.items()
)
DOSES = (
    '<text:p>Fentanyl 50 <text:span text:style-name="S">m</text:span>g, adrenalina '
    '<text:span text:style-name="X">1</text:span>0,5 mg</text:p>'
)
STATED = "Fentanyl 50 µg, adrenalina 0,5 mg"


def open_document(kind, body, **members):
    media_type = f"application/vnd.oasis.opendocument.{kind}"
    entries = "".join(
        f'<manifest:file-entry manifest:full-path="{path}" manifest:media-type="{name}"/>'
        for path, name in (("/", media_type), ("content.xml", "text/xml"))
    )
    looks = {"S": 'style:font-name="Symbol"', "X": 'style:text-line-through-style="solid"'}
    styles = "".join(
        f'<style:style style:name="{name}" style:family="text">'
        f"<style:text-properties {look}/></style:style>"
        for name, look in looks.items()
    )
    font = 'style:name="Symbol" svg:font-family="Symbol" style:font-charset="x-symbol"'
    content = (
        f"<office:font-face-decls><style:font-face {font}/></office:font-face-decls>"
        f"<office:automatic-styles>{styles}</office:automatic-styles>"
        f"<office:body><office:{kind}>{body}</office:{kind}></office:body>"
    )
    return zipped(
        {
            "mimetype": media_type,
            "META-INF/manifest.xml": f"<manifest:manifest {XMLNS}>{entries}</manifest:manifest>",
            "content.xml": f"<office:document-content {XMLNS}>{content}</office:document-content>",
            **members,
        }
    )


def frame(content):
    return f'<draw:frame svg:width="20cm" svg:height="3cm">{content}</draw:frame>'


def text_document(linked):
    return open_document("text", DOSES + f"<text:p>{frame(image(linked))}</text:p>")


def presentation(linked):
    shapes = frame(f"<draw:text-box>{DOSES}</draw:text-box>") + frame(image(linked))
    return open_document("presentation", f"<draw:page>{shapes}</draw:page>")


def rich_text(linked):
    return (
        r"{\rtf1{\fonttbl{\f0 Arial;}{\f1\fcharset2 Symbol;}}\f0 Fentanyl 50 "
        r'{\field{\*\fldinst SYMBOL 109 \\f "Symbol"}{\fldrslt}}g, adrenalina {\strike 1}0,5 mg\par'
        rf'{{\field{{\*\fldinst INCLUDEPICTURE "{linked}" \\d}}{{\fldrslt}}}}}}'
    ).encode()


def image(address):
    return f'<draw:image xlink:href="{address}" xlink:type="simple"/>'


@pytest.mark.parametrize(
    ("name", "build"), [("a.odt", text_document), ("a.odp", presentation), ("a.rtf", rich_text)]
)
def test_a_converted_file_keeps_its_doses_and_pulls_in_no_linked_file(
    libreoffice, read, save, name, build
):
    result = read(build(save(png(), "linked.png").as_uri()), name)
    assert (result.pages[0].text, result.pictures) == (STATED, {})


@pytest.mark.parametrize(
    ("build", "source", "old"),
    [(text_document, FileKind.ODT, FileKind.DOC), (presentation, FileKind.ODP, FileKind.PPT)],
)
def test_the_formats_from_before_2007_are_read(libreoffice, read, save, build, source, old):
    with converted(save(build("")), source, old) as (path, _):
        data = path.read_bytes()
    assert data.startswith(OLE)
    # PPT has no way to store a strike.
    expected = STATED.replace("0,5", "10,5") if old == FileKind.PPT else STATED
    assert read(data, f"a.{old}").pages[0].text == expected


def test_a_file_that_libreoffice_cannot_open_says_so(libreoffice, read):
    with pytest.raises(ExtractionError, match="could not open"):
        read(OLE + bytes(600), "a.doc")


def test_links_out_of_the_file_are_removed_and_those_within_it_stay(save):
    addresses = ["Pictures/a.png", "./Pictures/", "../a.png", "file:///a.png", "//host/a.png"]
    data = open_document("text", "".join(map(image, addresses)), **{"Pictures/a.png": png()})
    remove_links(path := save(data, "a.odt"))
    assert (
        "".join(map(image, [*addresses[:2], "", "", ""])).encode()
        in unzipped(path.read_bytes())["content.xml"]
    )
    remove_links(path := save(rich_text("file:///a.png"), "a.rtf"))
    assert b"fldinst SYMBOL" in path.read_bytes()
    assert b"fldinst INCLUDE" not in path.read_bytes()


@pytest.mark.slow
def test_a_confined_process_reads_only_what_it_was_given(save):
    given, other = save(b"given", "given"), save(b"other", "other")
    script = f"""
from pathlib import Path
from resources.extraction.formats.libreoffice.confinement import confine
print(confine([Path({str(given)!r})], []), Path({str(given)!r}).read_text())
print(Path({str(other)!r}).read_text())"""
    done = subprocess.run([sys.executable, "-c", script], cwd=ROOT, capture_output=True, text=True)
    if done.stdout.startswith("False"):
        pytest.skip("This system has no Landlock.")
    assert done.stdout == "True given\n"
    assert "PermissionError" in done.stderr


@pytest.mark.slow
def test_a_converter_that_hangs_is_ended_with_all_that_it_started(settings, read, tmp_path):
    # The number tells this sleep from any other in the process list.
    seconds = f"600.{time.time_ns()}"
    (program := tmp_path / "soffice").write_text(f"#!/bin/sh\nsleep {seconds} &\nwait\n")
    program.chmod(0o755)
    settings.WOLFMED_LIBREOFFICE, settings.WOLFMED_MAX_EXTRACTION_SECONDS = str(program), 4
    with pytest.raises(ExtractionError, match="longer than the limit"):
        read(rich_text(""), "a.rtf")
    time.sleep(0.2)
    assert seconds not in subprocess.check_output(["ps", "-eo", "args"], text=True)


def test_only_with_libreoffice_are_its_formats_offered(settings):
    assert ".odt" not in accepted_suffixes()
    settings.WOLFMED_LIBREOFFICE = sys.executable
    assert ".odt" in accepted_suffixes()
    assert identify("a.doc", io.BytesIO(rich_text(""))) == FileKind.RTF
    with pytest.raises(ExtractionError, match=r"Rename it to end in \.odp"):
        identify("a.odt", io.BytesIO(presentation("")))
