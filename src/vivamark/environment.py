"""Builds the conda environment that holds Kaldi, with no conda client and no root.

`make env` runs this file before the package is installed, so it imports nothing from it.
"""

import asyncio
import platform
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path

import rattler
import yaml


def unsupported_machine() -> str | None:
    """Why the environment cannot be built here, if it cannot."""
    if (platform.system(), platform.machine()) == ("Linux", "x86_64"):
        return None
    return (
        f"Recordings and training are not supported on this machine ({platform.system()} on "
        f"{platform.machine()}): Kaldi's environment is for Linux on x86_64. "
        "Transcripts can be graded without it."
    )


def build_environment(specification: Path, prefix: Path, pip_arguments: Sequence[str]) -> None:
    """Install a conda environment file into `prefix`, then `pip install` the arguments there.

    The pins beside the file are constraints: a package that they lack gets its newest version.
    """
    pins = specification.parent / "pins" / specification.stem
    lines = Path(f"{pins}-conda.txt").read_text(encoding="utf-8").splitlines()
    versions = [line for line in lines if not line.startswith("#")]
    wanted = yaml.safe_load(specification.read_text(encoding="utf-8"))
    asyncio.run(_install(wanted["channels"], wanted["dependencies"], versions, prefix.resolve()))
    python = str(prefix / "bin" / "python")
    # rattler compiles nothing, and where Python may not save bytecode every job would do it again.
    compiler = [python, "-m", "compileall", "-qq", "-j0", "-x", "/(tests?|testing)/"]
    subprocess.run([*compiler, *prefix.glob("lib/python3.??/site-packages")], check=False)
    pip = [python, "-m", "pip", "install", "--root-user-action=ignore", "--quiet"]
    subprocess.run(
        [*pip, "--constraint", f"{pins}-pypi.txt", *pip_arguments], check=True, stdout=sys.stderr
    )
    for plain, replacement in wanted.get("replace", {}).items():
        subprocess.run([python, "-m", "pip", "uninstall", "--yes", "--quiet", plain], check=True)
        pinned = Path(f"{pins}-pypi.txt").read_text(encoding="utf-8").splitlines()
        version = next(line.removeprefix(plain) for line in pinned if line.startswith(f"{plain}=="))
        subprocess.run([*pip, replacement + version], check=True, stdout=sys.stderr)


async def _install(channels: list[str], packages: list[str], pins: list[str], prefix: Path) -> None:
    machine = rattler.VirtualPackage.detect(rattler.VirtualPackageOverrides.from_env())
    records = await rattler.solve(channels, packages, virtual_packages=machine, constraints=pins)
    await rattler.install(records, target_prefix=prefix, show_progress=sys.stderr.isatty())


if __name__ == "__main__":
    if cause := unsupported_machine():
        sys.exit(cause)
    build_environment(Path(sys.argv[1]), Path(sys.argv[2]), sys.argv[3:])
