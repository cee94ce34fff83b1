from tests.phones.conftest import evening
from tests.web.conftest import browser

__all__ = ["browser", "evening"]
