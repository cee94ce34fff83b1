import re

import pytest

from tests.phones.support import A_FAULT, CAN_RUN, evening_in
from tests.support import needs


@pytest.fixture
def evening(tmp_path, request):
    needs(CAN_RUN, "Linux, root and iproute2 for network namespaces, and Chromium")
    hosts = request.node.get_closest_marker("hosts")
    with evening_in(tmp_path, *(hosts.args if hosts else ())) as evening:
        yield evening
        assert [fault for phone in evening.phones for fault in phone.faults] == []
        assert [each.output for each in evening.started if re.search(A_FAULT, each.output)] == []
