from contextlib import ExitStack

import pytest

from tests.client.styles import STYLES, client_in


@pytest.fixture(params=STYLES)
def style(request):
    return request.param


@pytest.fixture
def connect(style, server):
    """Makes clients, and a test that asks for it runs in both styles."""
    with ExitStack() as stack:

        def client(token="", address=server.address, **options):
            return stack.enter_context(client_in(style, address, token, **options))

        yield client


@pytest.fixture
def host(connect):
    return connect()
