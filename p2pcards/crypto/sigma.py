"""Proofs of knowledge of scalars that satisfy linear equations between points.

Schnorr's protocol for any linear relation, with the "one of these" composition of Cramer,
Damgård and Schoenmakers. Every proof but the shuffle's is a statement in this language.
"""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from p2pcards.crypto.fiat_shamir import Prover, Verifier, require
from p2pcards.crypto.group import ORDER, Point, Term, public_sum, secret_sum


class Equation(NamedTuple):
    """``result = Σ witness[i] · bases[i]``"""

    result: Point
    bases: Mapping[int, Point]


Relation = Sequence[Equation]
"""Equations that one witness satisfies together."""


def prove(prover: Prover, relation: Relation, witness: Sequence[int]) -> None:
    prove_one_of(prover, [relation], 0, witness)


def verify(verifier: Verifier, relation: Relation) -> None:
    verify_one_of(verifier, [relation])


def prove_one_of(
    prover: Prover, relations: Sequence[Relation], true: int, witness: Sequence[int]
) -> None:
    """Prove that some relation holds, without showing which.

    Every branch is simulated alike, so the work is the same whichever is true. The witness then
    moves the true branch's answers to the challenge that the hash leaves for it.
    """
    challenges = prover.random(len(relations)) if len(relations) > 1 else [0]
    answers = [prover.random(_unknowns(relation)) for relation in relations]
    prover.absorb(*_statement(relations))
    prover.absorb(*map(secret_sum, _commitments(relations, challenges, answers)))

    shift = prover.challenge() - sum(challenges)
    challenges[true] += shift
    answers[true] = [s + shift * w for s, w in zip(answers[true], witness, strict=True)]
    prover.answer(*challenges)
    for branch in answers:
        prover.answer(*branch)


def verify_one_of(verifier: Verifier, relations: Sequence[Relation]) -> None:
    challenges = verifier.answers(len(relations))
    answers = [verifier.answers(_unknowns(relation)) for relation in relations]
    verifier.absorb(*_statement(relations))
    verifier.absorb(*map(public_sum, _commitments(relations, challenges, answers)))
    require(sum(challenges) % ORDER == verifier.challenge(), "the proof does not hold")


def _unknowns(relation: Relation) -> int:
    return len({index for equation in relation for index in equation.bases})


def _statement(relations: Sequence[Relation]) -> Iterator[Point]:
    for relation in relations:
        for result, bases in relation:
            yield from (result, *bases.values())


def _commitments(
    relations: Sequence[Relation], challenges: Sequence[int], answers: Sequence[Sequence[int]]
) -> Iterator[list[Term]]:
    """For each equation, the only commitment that makes this challenge and answer valid."""
    for relation, e, s in zip(relations, challenges, answers, strict=True):
        for result, bases in relation:
            yield [(-e, result), *((s[i], base) for i, base in bases.items())]
