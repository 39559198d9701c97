"""Finds the classes of Debian's libapache-jena-java, which comes with no start scripts."""

import zipfile
from pathlib import Path

JARS = Path("/usr/share/java")
LIBRARIES = """commons-cli commons-codec commons-compress commons-csv commons-io commons-lang3 dexx.collection gson
guava httpclient httpclient-cache httpcore jackson-core jackson-databind jakarta.json-api jsonld-java protobuf
slf4j-api slf4j-nop thrift titanium-json-ld""".split()
MESSAGES = "xerces/impl/xpath/regex/message.properties"


def debian_classpath(folder: Path) -> str:
    """Debian's build looks for one file of messages under another name than its jar has, and cannot start
    without it. So a copy goes into the folder, which becomes part of the class path.
    """
    copy = folder / MESSAGES
    copy.parent.mkdir(parents=True)
    with zipfile.ZipFile(JARS / "jena-core.jar") as core:
        copy.write_bytes(core.read(f"org/apache/jena/ext/{MESSAGES}"))
    jars = [*sorted(JARS.glob("jena-*[a-z2].jar")), *(JARS / f"{name}.jar" for name in LIBRARIES)]
    return ":".join(map(str, [folder, *jars]))
