import pytest

from p2pcards.crypto.fiat_shamir import Verifier


@pytest.fixture
def challenges(monkeypatch):
    """Every challenge that verifiers draw, as anybody could work them out."""
    drawn, draw = [], Verifier.challenge

    def recording(verifier):
        drawn.append(draw(verifier))
        return drawn[-1]

    monkeypatch.setattr(Verifier, "challenge", recording)
    return drawn
