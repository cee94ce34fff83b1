"""The gate that lets nothing out before it is stored, on its own. Strings stand for the rest."""

from p2pcards.table.outputs import Outputs, Report, Send, Store


def test_an_action_waits_for_every_write_that_was_asked_for_before_it():
    gate, told = Outputs(), []
    gate.send("link", "free")
    assert gate.take() == [Send("link", "free")]

    gate.write("first", lambda: told.append("first"))
    gate.send("link", "about first")
    assert gate.take() == [Store(("first",))]
    gate.write("untold")
    gate.write("second", lambda: told.append("second"))
    gate.send("link", "about second")
    assert (gate.take(), told) == ([], [])

    gate.stored()
    assert (gate.take(), told) == ([Send("link", "about first")], ["first"])
    assert (gate.take(), gate.take()) == ([Store(("untold", "second"))], [])
    gate.stored()
    assert (gate.take(), told) == ([Send("link", "about second")], ["first", "second"])
    assert (gate.take(), gate.is_empty) == ([], True)


def test_after_a_failed_write_only_reports_come_out():
    gate, told = Outputs(), []
    for name in ("in flight", "waiting"):
        gate.write(name, lambda: told.append("stored"))
        gate.send("link", name)
        gate.add(Report(name))
        gate.take()
    gate.discard()
    assert (gate.take(), gate.take()) == ([Report("in flight"), Report("waiting")], [])

    gate.write("later")
    assert gate.take() == [Store(("later",))]
    gate.stored()
    assert (gate.take(), told) == ([], [])
