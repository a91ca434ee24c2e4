import os
from importlib.util import find_spec

import pytest

from course_tools.site.command import EXTRA_MODULES


@pytest.fixture(scope="session")
def site_extra():
    if not all(map(find_spec, EXTRA_MODULES)):
        stop = pytest.fail if os.environ.get("COURSE_REQUIRE_BROWSER") else pytest.skip
        stop("the `site` extra is not installed: uv sync --extra site")
