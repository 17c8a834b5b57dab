"""What the protocol needs of NaCl. TweetNaCl provides it in the page, and PyNaCl in the tests."""

from typing import Protocol

KEY_BYTES = 32
NONCE_BYTES = 24


class Cipher(Protocol):
    def public_key(self, secret_key: bytes) -> bytes: ...

    def shared_key(self, public_key: bytes, secret_key: bytes) -> bytes:
        """`crypto_box_beforenm`. It is slow, so keep the result."""

    def box(self, message: bytes, nonce: bytes, shared_key: bytes) -> bytes: ...

    def unbox(self, sealed: bytes, nonce: bytes, shared_key: bytes) -> bytes | None:
        """None unless it was sealed with this key, and is unchanged."""

    def hash(self, message: bytes) -> bytes:
        """SHA-512."""
