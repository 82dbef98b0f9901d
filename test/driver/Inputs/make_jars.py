"""Writes the jars of input-forms.test, in shapes that the jar tool does not make."""

import zipfile
from pathlib import Path


def jar(name: str, manifest: str, files: dict[str, bytes], prefix: bytes = b"", comment: bytes = b"") -> None:
    path = Path(name)
    path.parent.mkdir(parents=True, exist_ok=True)
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("META-INF/MANIFEST.MF", manifest)
        for member, data in files.items():
            is_stored = not data or member.endswith(".jar")
            archive.writestr(member, data, zipfile.ZIP_STORED if is_stored else zipfile.ZIP_DEFLATED)
        archive.comment = comment
    path.write_bytes(prefix + path.read_bytes())


def classes(folder: str, *names: str, below: str = "") -> dict[str, bytes]:
    return {f"{below}{name}.class": Path(folder, f"{name}.class").read_bytes() for name in names}


main = classes("classes", "shop/Main") | {"shop/note.txt": b"from a jar"}
old, new = classes("classes", "tax/Rate"), classes("new", "tax/Rate")

jar("dist/app.jar",
    "manifest-version: 1.0\r\nmain-class: shop.Ma\r\n in\r\nAdd-Opens: java.base/java.util no.such/module\r\n"
    "Class-Path: dead.jar app.jar lib%20%C3%A9/ta\r\n x.jar\r\n\r\n",
    main | {"shop/Unused.class": b"\xca\xfe\xba\xbe"}, prefix=b'#!/bin/sh\nexec java -jar "$0"\n')
jar("dist/lib é/tax.jar", "Multi-Release: true\nClass-Path: ../app.jar\n",
    old | classes("new", "tax/Rate", below="META-INF/versions/21/")
    | classes("classes", "tax/Rate", below="META-INF/versions/26/"), comment=b"PK\x05\x06 is no end record")
# More than 65,535 entries make it zip64.
jar("lib/a.jar", "Manifest-Version: 1.0\n", {f"empty/{number}": b"" for number in range(66000)} | main | old)
jar("lib/b.jar", "Manifest-Version: 1.0\n", new)

jar("boot.jar", "Main-Class: org.springframework.boot.loader.launch.JarLauncher\nStart-Class: shop.Main\n",
    {f"BOOT-INF/classes/{path}": data for path, data in main.items()}
    | {"BOOT-INF/lib/b.jar": Path("lib/b.jar").read_bytes()})
