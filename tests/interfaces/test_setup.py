import platform
import tomllib

import pytest
import rattler
import yaml
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from vivamark.installation import WORKFLOW


def pins(name):
    lines = (WORKFLOW / f"envs/pins/{name}.txt").read_text().splitlines()
    return dict(line.split("==") for line in lines if not line.startswith("#"))


@pytest.mark.parametrize("kind", ["cpu", "cuda"])
def test_the_pins_are_within_the_declared_bounds(kind):
    conda = pins(f"{kind}-conda")
    for line in yaml.safe_load((WORKFLOW / f"envs/{kind}.yaml").read_bytes())["dependencies"]:
        wanted = rattler.MatchSpec(line)
        version = rattler.Version(conda[wanted.name.normalized])
        assert rattler.VersionSpec(wanted.version or "*").matches(version), line

    pypi = pins(f"{kind}-pypi")
    project = tomllib.loads((WORKFLOW / "pyproject.toml").read_text())["project"]
    groups = [project["dependencies"], *project["optional-dependencies"].values()]
    declared = [Requirement(line) for group in groups for line in group]
    for each in declared:
        assert pypi[canonicalize_name(each.name)] in each.specifier, each


@pytest.mark.parametrize(("system", "machine"), [("Linux", "aarch64"), ("Darwin", "arm64")])
def test_setup_says_that_arm_is_not_supported(vivamark, monkeypatch, tmp_path, system, machine):
    monkeypatch.setenv("VIVAMARK_HOME", str(tmp_path / "home"))
    monkeypatch.setattr(platform, "system", lambda: system)
    monkeypatch.setattr(platform, "machine", lambda: machine)
    status, _, message = vivamark("setup")
    assert status == 4 and f"not supported on this machine ({system} on {machine})" in message
    assert not (tmp_path / "home").exists()
