import json
import os
import subprocess
import sys
import zipfile

from hatchling.builders.wheel import WheelBuilder

FROM_THE_WHEEL = """
import sys
from acw_desk import paths
from acw_desk.cli.main import main

assert paths.UI.is_relative_to(sys.argv[1]) and (paths.UI / "start.ui").is_file()
sys.exit(main(["export", "gettysburg-day2", "-o", "map.svg", "--json"]))
"""


def test_the_wheel_is_one_package_that_works_outside_the_checkout(pytestconfig, tmp_path):
    (wheel,) = WheelBuilder(str(pytestconfig.rootpath)).build(directory=str(tmp_path), versions=["standard"])
    site = tmp_path / "site"
    zipfile.ZipFile(wheel).extractall(site)
    assert [each.name for each in site.iterdir() if each.suffix != ".dist-info"] == ["acw_desk"]
    environment = os.environ | {"PYTHONPATH": str(site)}
    ran = subprocess.run(
        [sys.executable, "-c", FROM_THE_WHEEL, site], cwd=tmp_path, env=environment, capture_output=True
    )
    assert json.loads(ran.stdout) == {"output": "map.svg"}, ran.stderr
    assert "Wofford" in (tmp_path / "map.svg").read_text(encoding="utf-8")
