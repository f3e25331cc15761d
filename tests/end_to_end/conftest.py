import subprocess
from contextlib import closing

import pytest

from tests.end_to_end.servers import DOVECOT, Dovecot, Pymap


@pytest.fixture
def pymap():
    with closing(Pymap()) as provider:
        provider.start()
        yield provider


@pytest.fixture
def dovecot(request):
    if not (DOVECOT and subprocess.check_output([DOVECOT, "--version"]).startswith(b"2.3")):
        lacking = pytest.fail if request.config.getoption("--require-dovecot") else pytest.skip
        lacking("Dovecot 2.3 is not installed")
    with closing(Dovecot()) as provider:
        provider.start()
        yield provider


@pytest.fixture(params=["pymap", "dovecot"])
def provider(request):
    return request.getfixturevalue(request.param)
