"""What the doctor concludes from what it sees. tests/lan has it look for real."""

import errno
import ipaddress

import pytest

from p2pcards.net.addresses import Address
from p2pcards.net.interfaces import Interface
from p2pcards.peer.doctor import Checkup, LinkAttempt, diagnose

WIFI = Interface("en0", 1, ipaddress.ip_address("192.168.1.5"), "lan")
FRIEND = Address("192.168.1.6", 25236)


@pytest.mark.parametrize(
    ("facts", "fine", "advice"),
    [
        ({"interfaces": []}, False, "on no network"),
        ({"interfaces": [WIFI._replace(kind="vpn")]}, False, "Only VPN or container"),
        ({"vpns": ["utun3"]}, None, "A VPN is up (utun3)"),
        ({"system": "darwin", "send_error": errno.EHOSTUNREACH}, False, "Local Network"),
        ({"system": "linux", "send_error": errno.EPERM}, False, "UDP port 5353"),
        ({"neighbours": {"192.168.1.1"}}, None, "Multicast works"),
        (
            {"attempts": [LinkAttempt(FRIEND, seen=False, reached=True)]},
            False,
            "multicast is blocked",
        ),
        ({"attempts": [LinkAttempt(FRIEND, seen=True)]}, False, "its firewall"),
        (
            {"attempts": [LinkAttempt(FRIEND, seen=True, reached=True)]},
            False,
            "this machine's firewall",
        ),
        ({"attempts": [LinkAttempt(FRIEND, seen=False)]}, False, "client isolation"),
        ({"attempts": [LinkAttempt(FRIEND, seen=False, refused=True)]}, False, "Nothing listens"),
        (
            {"attempts": [LinkAttempt(FRIEND, True, True, called_back=True)]},
            True,
            "can call this machine",
        ),
    ],
)
def test_diagnosis(facts, fine, advice):
    findings = list(diagnose(Checkup(**{"interfaces": [WIFI], "port": 25236} | facts)))
    assert [finding.fine for finding in findings if advice in str(finding.text)] == [fine]
    assert sum(finding.fine is False for finding in findings) == (fine is False)
