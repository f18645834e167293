"""Runs LibreOffice on one file, from a child process whose limits it inherits."""

import os
import subprocess
from collections.abc import Iterator
from pathlib import Path

from resources.extraction.faults import Cause, Fault
from resources.extraction.formats.libreoffice.confinement import confine
from resources.extraction.formats.libreoffice.links import remove_links

# Named, so that no file can have itself opened as another format.
_READ_AS = {
    "doc": "MS Word 97",
    "docx": "MS Word 2007 XML",
    "odt": "writer8",
    "rtf": "Rich Text Format",
    "ppt": "MS PowerPoint 97",
    "pptx": "Impress MS PowerPoint 2007 XML",
    "odp": "impress8",
}
_SETTINGS = {
    "Common/Security/Scripting": {
        "DisableMacrosExecution": "true",
        "MacroSecurityLevel": "3",
        "DisableActiveContent": "true",
        # Linked pictures, sections and objects, whether on this machine or another.
        "BlockUntrustedRefererLinks": "true",
    },
    "Writer/Content/Update": {"Link": "0", "Field": "false"},
    # With the hidden slides left out, a slide's number would not be its page's.
    "Common/Filter/PDF/Export": {"ExportHiddenSlides": "true", "ExportFormFields": "false"},
}
# Programs, libraries, fonts and their settings, and nothing that may hold a secret or an upload.
_READABLE = (
    "/bin /lib /lib64 /usr/bin /usr/lib /usr/lib64 /usr/share /usr/local/share/fonts /proc /sys "
    "/etc/libreoffice /etc/fonts /etc/ld.so.cache /etc/passwd /etc/nsswitch.conf /etc/localtime "
    "/var/lib/libreoffice /var/spool/libreoffice /var/cache/fontconfig /dev/urandom"
)


def convert(program: str, source: str, target_format: str, seconds: float) -> Iterator[None]:
    """Writes the converted file beside the source, which stands alone in a scratch folder."""
    path = Path(source)
    folder, profile = path.parent, path.parent / "profile"
    (profile / "user").mkdir(parents=True)
    (profile / "user" / "registrymodifications.xcu").write_text(_settings())
    command = [program, f"-env:UserInstallation={profile.as_uri()}", "--headless", "--norestore"]
    command += [f"--infilter={_READ_AS[path.suffix[1:]]}", "--convert-to", target_format]
    # It gets none of the server's secrets.
    kept = {name: os.environ[name] for name in ("PATH", "SYSTEMROOT") if name in os.environ}
    own = {"HOME": str(folder), "TMPDIR": str(folder), "LANG": "C.UTF-8", "MALLOC_ARENA_MAX": "2"}
    remove_links(path)
    installation = Path(program).resolve().parent
    confine(
        [
            installation,
            *(installation.parent / name for name in ("share", "presets")),
            *map(Path, _READABLE.split()),
        ],
        [folder, Path(os.devnull)],
    )
    subprocess.run(
        [*command, "--outdir", str(folder), source],
        cwd=folder,
        env=kept | own,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.DEVNULL,
        timeout=seconds,
        check=False,
    )
    if not path.with_suffix(f".{target_format}").is_file():
        raise Fault(Cause.NOT_CONVERTED)
    yield None


def _settings() -> str:
    items = "".join(
        f'<item oor:path="/org.openoffice.Office.{path}">'
        f'<prop oor:name="{name}" oor:op="fuse"><value>{value}</value></prop></item>'
        for path, values in _SETTINGS.items()
        for name, value in values.items()
    )
    return f'<oor:items xmlns:oor="http://openoffice.org/2001/registry">{items}</oor:items>'
