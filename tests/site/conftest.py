import os
import time
from importlib.util import find_spec
from urllib.parse import quote

import pytest

from course_tools import cli
from course_tools.site.command import EXTRA_MODULES
from tests.support.browser import chromium
from tests.support.host import hosting
from tests.support.required import missing


@pytest.fixture(scope="session")
def site_extra():
    if not all(map(find_spec, EXTRA_MODULES)):
        missing("the `site` extra is not installed: uv sync --extra site")


@pytest.fixture(scope="session")
def site(site_extra, tmp_path_factory):
    """The real site. The first worker to ask builds it, and the others wait."""
    own = tmp_path_factory.getbasetemp()
    shared = (own.parent if "PYTEST_XDIST_WORKER" in os.environ else own) / "host"
    folder, finished = shared / "web édition", shared / "finished"
    try:
        shared.mkdir()
    except FileExistsError:
        while not finished.exists():
            time.sleep(0.5)
    else:
        try:
            cli.main(["site", str(folder)])
        finally:
            finished.touch()
    assert (folder / "index.html").exists(), "the site could not be built"
    return folder


@pytest.fixture(scope="module")
def host(site):
    """Serves the site under a path, which is its `root`."""
    with hosting(site.parent) as server:
        server.root = f"{server.address}{quote(site.name)}/"
        yield server


@pytest.fixture(scope="module")
def browser(site_extra):
    with chromium() as browser:
        yield browser
