"""This module proves knowledge of scalars that satisfy linear equations between points.

Every proof but the shuffle's is a statement in this language. It must show that the prover knows a
solution w to one of some relations, and tell neither the solution nor which relation.

For one equation ``R = w·P`` it is Schnorr's protocol: commit to ``T = k·P`` for a random k, be
given a challenge e, and answer ``s = k + e·w``. Then ``T = s·P - e·R``, so the proof carries only
e and s. The verifier works T out, and checks that it hashes to e. Answers to two challenges for one
T would give w away, so whoever can answer knows w.

Anyone who may choose e before T can *simulate* that without w: pick e and s, and work T out as the
verifier does. So a proof tells nothing. It also gives Cramer, Damgård and Schoenmakers's proof of
one relation among several: each has its own e, and the hash fixes only their sum. The prover may
choose every e but one, and for that one it needs a solution.

The letters and steps are those of "Linear relations" in ``protocol/proofs.md``.
"""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from p2pcards.crypto.fiat_shamir import Prover, Verifier, require
from p2pcards.crypto.group import ORDER, Point, Term, public_sum, secret_sum


class Equation(NamedTuple):
    """An `Equation` states ``R = w[i]·P + w[j]·Q``, written ``Equation(R, {i: P, j: Q})``."""

    result: Point
    bases: Mapping[int, Point]


Relation = Sequence[Equation]
"""A relation is a list of equations that one solution satisfies together."""


def prove(prover: Prover, relation: Relation, w: Sequence[int]) -> None:
    prove_one_of(prover, [relation], 0, w)


def verify(verifier: Verifier, relation: Relation) -> None:
    verify_one_of(verifier, [relation])


def prove_one_of(
    prover: Prover, relations: Sequence[Relation], true: int, w: Sequence[int]
) -> None:
    """Prove that some relation holds, knowing that w solves ``relations[true]``."""
    # Simulate them all, the true one too, so that the work doesn't show which that is.
    e = [0]  # A lone relation has no choice to hide, and this saves its multiplications by e.
    if len(relations) > 1:
        e = prover.random(len(relations))
    s = [prover.random(_unknowns(relation)) for relation in relations]

    # 2 and 3. The statement, and the commitments.
    prover.absorb(*_statement(relations))
    prover.absorb(*map(secret_sum, _commitments(relations, e, s)))

    # 4. The true relation's e makes up the sum. Its s moves along, to keep its commitments.
    shift = prover.challenge() - sum(e)
    e[true] += shift
    s[true] = [s_i + shift * w_i for s_i, w_i in zip(s[true], w, strict=True)]

    # 1. The answers, which are all that is sent.
    prover.answer(*e)
    for answers in s:
        prover.answer(*answers)


def verify_one_of(verifier: Verifier, relations: Sequence[Relation]) -> None:
    # 1. The answers.
    e = verifier.answers(len(relations))
    s = [verifier.answers(_unknowns(relation)) for relation in relations]

    # 2 and 3. The statement, and the commitments.
    verifier.absorb(*_statement(relations))
    verifier.absorb(*map(public_sum, _commitments(relations, e, s)))

    # 4. The sum.
    require(sum(e) % ORDER == verifier.challenge(), "the proof does not hold")


def _unknowns(relation: Relation) -> int:
    return len({i for equation in relation for i in equation.bases})


def _statement(relations: Sequence[Relation]) -> Iterator[Point]:
    for relation in relations:
        for R, bases in relation:
            yield R
            yield from bases.values()


def _commitments(
    relations: Sequence[Relation], challenges: Sequence[int], answers: Sequence[Sequence[int]]
) -> Iterator[list[Term]]:
    """Yield, for each equation, the terms of ``s[i]·P + s[j]·Q + ... - e·R``."""
    for relation, e, s in zip(relations, challenges, answers, strict=True):
        for R, bases in relation:
            terms = [(s[i], P) for i, P in bases.items()]
            yield [*terms, (-e, R)]
