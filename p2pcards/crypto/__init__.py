"""Mental-poker cryptography. It knows points and ciphertexts, and no cards. Private."""
