#!/usr/bin/env python3
"""seed.py TARGET FOLDER: writes a fuzzer's first inputs, made from the project's own test data."""

import io
import struct
import subprocess
import sys
import tempfile
import zipfile
import zlib
from collections.abc import Iterable, Iterator
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
TESTDATA = ROOT / "testdata"

MANIFESTS = [
    b"Manifest-Version: 1.0\r\nMulti-Release: true\r\nClass-Path: a%20b.jar ../c/ file:/d.j\r\n ar . ftp:e\r\n\r\n",
    b'Bundle-ClassPath: .,"lib/a.jar";x=1,./bin/\nAdd-Opens: java.base/java.lang\n\nName: a\nb: c\n',
    b"Start-Class: a.A\nSpring-Boot-Classpath-Index: index\n",
    b"Short-Name: a\n",
    b"One-Jar-Main-Class: a.A\n",
]


def compile_cases(sources: Iterable[Path]) -> list[list[bytes]]:
    """The class files of each source."""
    with tempfile.TemporaryDirectory() as output:
        subprocess.run(["java", ROOT / "tests/support/java/CompileEach.java", output, "-g", *sources], check=True)
        return [[path.read_bytes() for path in case.rglob("*.class")] for case in sorted(Path(output).iterdir())]


def small_class() -> bytes:
    return min(compile_cases([TESTDATA / "cases/cycle-deadlock/ParentHoldsPublicSubclass.java"])[0], key=len)


def class_file() -> Iterator[bytes]:
    for classes in compile_cases(TESTDATA.glob("cases/*/*.java")):
        yield b"".join(classes)


def zipped(entries: dict[str, bytes], method: int = zipfile.ZIP_STORED) -> bytes:
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", method) as output:
        for name, content in entries.items():
            output.writestr(name, content)
    return buffer.getvalue()


def archive() -> Iterator[bytes]:
    code = small_class()
    jar = zipped({"a/A.class": code}, zipfile.ZIP_DEFLATED)
    war = zipped({"WEB-INF/classes/A.class": code, "WEB-INF/lib/a.jar": jar})
    descriptor = b"<!-- x --><ejb>a.jar</ejb><library-directory>l</library-directory>"
    yield from (jar, war, b"#!/bin/sh\n" + jar + b"junk")
    yield zipped({"META-INF/application.xml": descriptor, "a.jar": jar, "l/b.jar": jar, "c.war": war})
    yield zipped({"BOOT-INF/classes/A.class": code, "BOOT-INF/lib/a.jar": jar}, zipfile.ZIP_DEFLATED)
    yield zipped({"AndroidManifest.xml": b"", "classes.jar": jar, "libs/a.jar": jar})
    yield zipped({"quarkus/quarkus-application.dat": b"", "app/a.jar": jar, "\U00010400.class/": code})
    for text in MANIFESTS:
        entries = {"META-INF/versions/9/A.class": code, "lib/a.jar": jar, "WEB-INF/lib/a.jar": jar}
        yield zipped({"META-INF/MANIFEST.MF": text} | entries)
    zipfile.ZIP_FILECOUNT_LIMIT = 0  # type: ignore[misc]  # forces the zip64 end records
    yield zipped({"A.class": code})


def jimage() -> Iterator[bytes]:
    """Images of one resource, in each byte order and compression."""
    strings = b"\0java.base\0java/lang\0Object\0class\0zip\0compact-cp\0(L;)V\0"
    module, parent, base, extension, outline = (
        strings.index(word) for word in (b"java.base", b"java/lang", b"Object", b"class", b"(L;)V")
    )
    code = small_class()
    shared = code[:8] + bytes([0, 4, 23, 0xA0, 25, 0, 0, 0, outline, 0xA2, 0xA0 | parent, 0xA0 | base, 7, 0, 1])
    for order in "<>":

        def layer(method: bytes, content: bytes, size: int, order: str = order) -> bytes:
            return struct.pack(order + "IQQIIB", 0xCAFEFAFA, len(content), size, strings.index(method), 0, 1) + content

        compacted = layer(b"compact-cp", shared, len(code))
        deflated = (layer(b"zip", zlib.compress(inner), len(inner)) for inner in (code, compacted))
        for data in (code, compacted, *deflated):
            values = (module, parent, base, extension, 0, 0 if data is code else len(data), len(code))
            location = b"".join(struct.pack(">BH", kind << 3 | 1, value) for kind, value in enumerate(values, 1))
            header = struct.pack(order + "7I", 0xCAFEDADA, 1 << 16, 0, 1, 1, len(location) + 1, len(strings))
            yield header + struct.pack(order + "iI", -1, 0) + location + b"\0" + strings + data


def log() -> Iterator[bytes]:
    return (path.read_bytes() for path in sorted(TESTDATA.glob("logs/*.txt")))


def manifest() -> Iterator[bytes]:
    return iter(MANIFESTS)


def main() -> None:
    target, folder = sys.argv[1], Path(sys.argv[2])
    seeds = {make.__name__: make for make in (archive, class_file, jimage, log, manifest)}[target]()
    folder.mkdir(parents=True, exist_ok=True)
    for number, seed in enumerate(seeds):
        (folder / f"seed-{number}").write_bytes(seed)


if __name__ == "__main__":
    main()
