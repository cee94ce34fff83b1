"""This private package holds the mental-poker cryptography.

It knows points and ciphertexts, and no cards.

Read it beside ``protocol/proofs.md``, whose letters and step numbers it uses. Capitals are
points, small letters are scalars, and `G` is the generator. Each module builds on those above it:

    group         secp256k1, and which multiplications are safe for secrets
    elgamal       ciphertexts under a sum of keys
    pedersen      commitments to lists of scalars
    fiat_shamir   how a proof is written, read and hashed
    sigma         proofs of linear relations, and of one relation among several
    keyed, lacks, totals, giving   statements about a deck key, made of those
    shuffle       the one proof with an argument of its own

`signing` stands apart: it is the Ed25519 identities. Both it and `group` leave the arithmetic to
`backend`, which is `native` on a computer and `in_browser` on a phone.
"""
