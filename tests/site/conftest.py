from importlib.util import find_spec

import pytest

from course_tools.site.command import EXTRA_MODULES
from tests.support.required import missing


@pytest.fixture(scope="session")
def site_extra():
    if not all(map(find_spec, EXTRA_MODULES)):
        missing("the `site` extra is not installed: uv sync --extra site")
