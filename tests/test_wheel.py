import json
import os
import subprocess
import sys
import zipfile

import pytest
from hatchling.builders.wheel import WheelBuilder

FROM_THE_WHEEL = """
import sys
from acw_desk import paths
from acw_desk.cli.main import main

assert paths.UI.is_relative_to(sys.argv[1]) and (paths.UI / "start.ui").is_file()
sys.exit(main(["export", "gettysburg-day2", "-o", "map.svg", "--json"]))
"""


@pytest.fixture(scope="module")
def site(pytestconfig, tmp_path_factory):
    folder = tmp_path_factory.mktemp("wheel")
    (wheel,) = WheelBuilder(str(pytestconfig.rootpath)).build(directory=str(folder), versions=["standard"])
    zipfile.ZipFile(wheel).extractall(folder / "site")
    return folder / "site"


def test_the_wheel_is_one_package_that_works_outside_the_checkout(site, tmp_path):
    assert [each.name for each in site.iterdir() if each.suffix != ".dist-info"] == ["acw_desk"]
    environment = os.environ | {"PYTHONPATH": str(site)}
    ran = subprocess.run(
        [sys.executable, "-c", FROM_THE_WHEEL, site], cwd=tmp_path, env=environment, capture_output=True
    )
    assert json.loads(ran.stdout) == {"output": "map.svg"}, ran.stderr
    assert "Wofford" in (tmp_path / "map.svg").read_text(encoding="utf-8")


def test_the_wheel_carries_the_manual_but_no_script_that_makes_it(site, pytestconfig):
    def files(folder, *patterns):
        return {file.relative_to(folder) for pattern in patterns for file in folder.glob(pattern)}

    manual = ("README.md", "docs/*.md", "docs/images/*")
    assert files(site / "acw_desk", *manual) == files(pytestconfig.rootpath, *manual)
    assert not files(site / "acw_desk", "docs/**/*.py")


def test_the_wheel_carries_our_licence_and_those_of_the_font_and_icons(site):
    (folder,) = site.glob("*.dist-info/licenses")
    found = {file.relative_to(folder).as_posix() for file in folder.rglob("*") if file.is_file()}
    assert found == {"LICENSE", "NOTICE.md", "resources/fonts/LICENSE.md", "resources/icons/LICENSE"}
