"""`make pins`: the newest packages that envs/ and pyproject.toml allow, and each model's main.

Nothing is installed. The pins give names and versions only, so they hold with any mirror.
"""

import asyncio
import json
import subprocess
import sys
import tempfile
from pathlib import Path

import rattler
import yaml
from huggingface_hub import model_info

ENVS = Path(__file__).resolve().parent
MODELS = ENVS.parent / "src/vivamark/base/pretrained_pins.json"
HEADING = "# Written by `make pins`.\n"
# The oldest machine that the pins must suit, whichever machine writes them.
GLIBC, KERNEL, CUDA = "2.28", "4.18", "12.4"
PYPI_NAMES = {"matplotlib-base": "matplotlib", "msgpack-python": "msgpack"}


def conda_packages(specification: Path) -> list[rattler.RepoDataRecord]:
    wanted = yaml.safe_load(specification.read_bytes())
    machine = {"__unix": "0", "__linux": KERNEL, "__glibc": GLIBC}
    if specification.stem == "cuda":
        machine["__cuda"] = CUDA
    solving = rattler.solve(
        wanted["channels"],
        wanted["dependencies"],
        platforms=["linux-64", "noarch"],
        virtual_packages=[
            rattler.GenericVirtualPackage(
                rattler.PackageName(name), rattler.Version(version), rattler.BuildString("0")
            )
            for name, version in machine.items()
        ],
    )
    return asyncio.run(solving)


def pypi_packages(conda: list[rattler.RepoDataRecord]) -> str:
    """As pip would choose them: what conda has installed stays, unless it does not suit."""
    python = next(str(each.version) for each in conda if each.name.normalized == "python")
    installed = [
        f"{PYPI_NAMES.get(each.name.normalized, each.name.normalized)}=={each.version}\n"
        for each in conda
        if any(needed.split()[0] == "python" for needed in each.depends)
    ]
    with tempfile.TemporaryDirectory() as folder:
        pins, excluded = Path(folder, "pins.txt"), Path(folder, "excluded.txt")
        pins.write_text("".join(installed))  # uv prefers the versions that its output file has
        excluded.write_text("torch\n")
        command = [
            *(sys.executable, "-m", "uv", "pip", "compile", ENVS.parent / "pyproject.toml"),
            *("--all-extras", "--no-header", "--no-annotate", "--quiet", "--system-certs"),
            *("--python-version", python),
            *("--python-platform", f"x86_64-manylinux_{GLIBC.replace('.', '_')}"),
            *("--excludes", excluded, "--output-file", pins),
        ]
        subprocess.run(command, check=True)
        return pins.read_text()


def main() -> None:
    for specification in sorted(ENVS.glob("*.yaml")):
        conda = conda_packages(specification)
        listed = "".join(sorted(f"{each.name.normalized}=={each.version}\n" for each in conda))
        for registry, pins in {"conda": listed, "pypi": pypi_packages(conda)}.items():
            (ENVS / f"pins/{specification.stem}-{registry}.txt").write_text(HEADING + pins)
    commits = {name: model_info(name).sha for name in sorted(json.loads(MODELS.read_bytes()))}
    MODELS.write_text(json.dumps(commits, indent=2) + "\n")


if __name__ == "__main__":
    main()
