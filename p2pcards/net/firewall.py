"""This module has the advice about firewalls that the doctor and the invitation to phones share."""

from p2pcards.text import Text


def firewall_notes(system: str) -> list[Text]:
    """Say what else to do, on this `sys.platform`, if allowing a port makes no difference."""
    if system != "win32":
        return []
    return [
        Text(
            "In Windows' firewall, allow Python on public networks too: a new Wi-Fi counts as "
            "one. If its prompt was ever cancelled, first delete the rules that block Python, "
            "under Inbound Rules in wf.msc. They beat any rule that allows it."
        )
    ]
