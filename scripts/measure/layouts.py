"""The same jars packed in other ways. Each layout is made once, beside the folder of jars."""

import shutil
import subprocess
from collections import defaultdict
from collections.abc import Callable
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

from measure import project

Layout = Callable[[list[Path], Path], None]


def laid_out(layout: Layout, jars: list[Path]) -> list[Path]:
    folder = jars[0].parent.with_name(layout.__name__)
    if not folder.exists():
        partial = folder.with_suffix(".partial")
        shutil.rmtree(partial, ignore_errors=True)
        partial.mkdir()
        layout(jars, partial)
        partial.rename(folder)
    return sorted(folder.glob("*.jar"))


def fat(jars: list[Path], folder: Path) -> None:
    with ZipFile(folder / "fat.jar", "w") as out:
        out.writestr("META-INF/MANIFEST.MF", "Manifest-Version: 1.0\nSpring-Boot-Lib: BOOT-INF/lib/\n")
        for jar in jars:
            out.write(jar, f"BOOT-INF/lib/{jar.name}")


def shaded(jars: list[Path], folder: Path) -> None:
    """The first entry of each name wins, and service lists are joined."""
    services: dict[str, bytes] = defaultdict(bytes)
    written = set()
    with ZipFile(folder / "shaded.jar", "w", ZIP_DEFLATED) as out:
        for jar in jars:
            with ZipFile(jar) as archive:
                for name in archive.namelist():
                    if name.startswith("META-INF/services/") and not name.endswith("/"):
                        services[name] += archive.read(name) + b"\n"
                    elif not name.startswith(("META-INF/", "module-info.")) and name not in written:
                        written.add(name)
                        out.writestr(name, archive.read(name))
        for name, providers in services.items():
            out.writestr(name, providers)


def tenfold(jars: list[Path], folder: Path) -> None:
    """The jars and nine relocated copies, which share the logging libraries and language runtimes."""
    tool = project.class_path([project.compiled("relocator"), *project.asm()])
    for jar in jars:
        (folder / jar.name).symlink_to(jar)
    for copy in range(1, 10):
        subprocess.run(["java", "-cp", tool, "Relocate", folder, f"copy{copy}", *jars], check=True)
