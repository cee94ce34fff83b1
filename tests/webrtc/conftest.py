from tests.phones.conftest import evening  # noqa: F401
