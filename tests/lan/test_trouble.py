"""Real processes on a LAN that misbehaves."""

import shutil

import pytest

from p2pcards.store.home import Home
from tests.lan.conftest import ANY_INTERFACE, TOOL
from tests.support import needs

BOT = ["--bot", "greedy"]
SLOWLY = [*BOT, "--delay", 0.15]


def after_a_move(peer):
    peer.expect(" beats ", " takes.")


def test_a_match_survives_kills_a_cut_and_a_new_address(lan):
    lan.tool("up", 3)
    peers = {1: lan.peer(1, "host", "durak", "--seats", 3, "-o", "deck=52", *SLOWLY)}
    peers[1].expect("Seated")
    peers |= {host: lan.peer(host, "join", *SLOWLY) for host in (2, 3)}

    peers[1].expect(", with ")  # The shuffles come next.
    peers[1].kill()
    peers[2].expect("No link to")
    peers[1] = lan.peer(1, "resume", *SLOWLY)
    after_a_move(peers[1])

    for peer in peers.values():
        peer.kill()
    lan.tool("cut", 1, 3)
    peers = {host: lan.peer(host, "resume", *SLOWLY) for host in peers}
    for _ in range(5):
        after_a_move(peers[3])

    lan.shell(3, "ip addr flush dev eth0; ip addr add 10.77.0.33/24 dev eth0")
    assert "Fair" not in peers[3].output
    assert [peer.wait() for peer in peers.values()] == [0, 0, 0]
    lan.assert_all_fair(3)


def test_a_node_follows_the_address_of_the_interface_that_it_was_given(lan):
    lan.tool("up", 2)
    lan.shell(1, "ip addr flush dev eth0")
    node = lan.peer(1, "node", *BOT, "--interface", "eth0")
    node.expect("eth0 is on no network")
    lan.shell(1, "ip addr add 10.77.0.1/24 dev eth0")
    node.expect("Now listening at 10.77.0.1:25236")
    lan.shell(1, "ip addr add 10.77.0.11/32 dev eth0; ip addr del 10.77.0.1/24 dev eth0")
    lan.shell(1, "ip route add 10.77.0.0/24 dev eth0")
    node.expect("Now listening at 10.77.0.11:25236")
    assert lan.peer(2, "join", *BOT).wait() == 0


def test_the_default_routes_network_comes_first_and_an_unplugged_one_not_at_all(lan):
    lan.tool("up", 1)
    lan.shell(
        1,
        """ip link add eth1 up type veth peer name far1; ip addr add 10.1.0.2/24 dev eth1
        ip link add eth2 up type veth peer name far2; ip addr add 10.2.0.2/24 dev eth2
        ip link set far2 up; ip route add default via 10.2.0.1""",
    )
    assert "On a network: 10.2.0.2 (eth2), 10.77.0.1 (eth0).\n" in lan.ask(1, "doctor")


ONLY_IPV6 = """ip -4 addr flush dev eth0; cd /proc/sys/net/ipv6/conf/eth0
echo 0 >accept_dad; echo 0 >disable_ipv6
until ip -6 addr show dev eth0 -tentative | grep -q fe80; do :; done"""
CLUTTER = """ip route flush 224.0.0.0/4
ip link add docker0 up type bridge; ip addr add 172.17.0.1/16 dev docker0
ip link add wg0 up type bridge; ip addr add 10.8.0.2/24 dev wg0"""


@pytest.mark.long
@pytest.mark.parametrize(
    "setup", [ONLY_IPV6, CLUTTER], ids=["link-local IPv6", "no route, docker, VPN"]
)
def test_daupun_by_discovery_on_an_awkward_network(lan, setup):
    lan.tool("up", 2)
    for host in (1, 2):
        lan.shell(host, setup)
    host = lan.peer(1, "host", "daupun", "-o", "ante=10", "-o", "cap=10", *BOT)
    host.expect("Seated")
    assert (lan.peer(2, "join", *BOT).wait(), host.wait()) == (0, 0)
    assert len(lan.assert_all_fair(2)[0]["deals"]) > 1


def test_with_no_network_commands_say_so_and_bots_still_play(lan):
    def alone(*arguments):
        process = lan.run(*TOOL, "alone", *lan.command, *arguments, env=ANY_INTERFACE)
        return process.wait(), process.output

    home = ["--home", lan.home("Alone")]
    for command in (["host", *home], ["join", *home], ["tables"], ["doctor"]):
        code, output = alone(*command)
        assert code and output.count("\n") == 1 and "on no network. Connect" in output
    assert alone("play", *BOT, *home)[0] == 0


def test_avahi_sees_the_table(lan):
    needs(shutil.which("avahi-browse") and shutil.which("dbus-daemon"), "avahi and dbus")
    lan.tool("up", 2)
    lan.peer(1, "host", "durak", *BOT).expect("Seated")
    script = """mount -t tmpfs none /run; mkdir /run/dbus; dbus-daemon --system --fork
    avahi-daemon --daemonize --no-chroot --no-drop-root --no-rlimits
    exec timeout 60 avahi-browse --resolve --parsable _p2pcards._tcp"""
    browser = lan.run(*lan.on(2), "unshare", "--mount", "sh", "-ec", script)
    assert ';10.77.0.1;25236;"key=' in browser.expect("=;eth0;IPv4")


@pytest.mark.long
def test_the_doctor_tells_the_troubles_apart(lan):
    needs(shutil.which("nft"), "nftables")
    lan.tool("up", 6)

    def block(host, rule):
        chain = "add chain ip f i { type filter hook input priority 0; }"
        lan.shell(host, f"nft 'add table ip f; {chain}; add rule ip f i {rule} drop'")

    block(1, "ip saddr 10.77.0.3 tcp dport 25236")
    block(4, "tcp dport 25236")
    block(5, "udp sport 5353")
    lan.tool("cut", 1, 6)
    lan.peer(1, "host", "durak", *BOT).expect("Seated")
    expected = {
        2: "answers, and can call this machine back",
        3: "is in sight but doesn't answer: its firewall",
        4: "answers, but can't call this machine back",
        5: "answers, but discovery can't see it: multicast is blocked",
        6: "can be neither seen nor reached",
    }
    doctor = [*lan.command, "doctor", "10.77.0.1"]
    doctors = {host: lan.run(*lan.on(host), *doctor, env=ANY_INTERFACE) for host in expected}
    for host, advice in expected.items():
        assert advice in doctors[host].expect("10.77.0.1:25236")
    lan.peer(2, "host", "durak", *BOT).expect("Seated")
    assert "No table is in sight" in lan.ask(2, "tables", "--interface", "127.0.0.1")
    assert lan.peer(5, "join", "10.77.0.1", *BOT).wait() == 0


@pytest.mark.long
def test_two_machines_with_one_copied_home_are_told_so(lan):
    lan.tool("up", 2)
    Home.open(lan.home("Host1")).close()
    shutil.copytree(lan.home("Host1"), lan.home("Host2"))
    lan.peer(1, "host", "durak", *BOT).expect("Seated")
    twin = lan.peer(2, "join", *BOT)
    assert (twin.wait(), "has your key" in twin.output) == (2, True), twin.output
