"""The form of a bundle's signature, and checking it."""

from pathlib import Path
from typing import TYPE_CHECKING, Any

from cryptography import x509
from cryptography.exceptions import InvalidSignature, UnsupportedAlgorithm
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec, padding, rsa

from forensic_report.bundle.bag import SIGNATURE_FOLDER, TAG_MANIFEST, parse_manifest
from forensic_report.bundle.opening import Bundle
from forensic_report.core.errors import InputError

if TYPE_CHECKING:
    from forensic_report.bundle.verifying import Verification

# The statement lists the digests of the tag manifest, the certificate and the signed PDF.
FILES = STATEMENT, SIGNATURE, CERTIFICATE, SIGNED_REPORT = [
    SIGNATURE_FOLDER + name for name in ("signed-sha256.txt", "signed-sha256.sig", "certificate.pem", "report.pdf")
]
_UNUSABLE = (ValueError, TypeError, UnsupportedAlgorithm, x509.InvalidVersion)


def scheme(public_key: object) -> tuple[Any, ...]:
    """The arguments that `sign` and `verify` take after the data: those of `openssl dgst -sha256`."""
    if isinstance(public_key, rsa.RSAPublicKey):
        return padding.PKCS1v15(), hashes.SHA256()
    return (ec.ECDSA(hashes.SHA256()),) if isinstance(public_key, ec.EllipticCurvePublicKey) else ()


def check_signature(bundle: Bundle, key_file: Path | None, result: "Verification") -> None:
    if missing := [name for name in FILES if name not in bundle.sizes]:
        result.problems += (
            [("missing", name) for name in missing] if missing != FILES else [("not signed", SIGNATURE_FOLDER)]
        )
        return
    statement, before = bundle.read(STATEMENT), len(result.problems)
    signed = parse_manifest(statement)
    for name in (TAG_MANIFEST, CERTIFICATE, SIGNED_REPORT):
        if name not in bundle.sizes or signed.get(name) != bundle.digest(name):
            result.problems.append(("changed since it was signed", name))
    try:
        certificate = x509.load_pem_x509_certificate(bundle.read(CERTIFICATE))
        key: Any = certificate.public_key()
        key.verify(bundle.read(SIGNATURE), statement, *scheme(key))
        signer = certificate.subject.rfc4514_string()
    except (InvalidSignature, AttributeError, *_UNUSABLE):
        result.problems.append(("not a valid signature", f"{SIGNATURE} or {STATEMENT}"))
        return
    if key_file and _public_key(key_file) != key:
        result.problems.append(("signed with another key than the one given", SIGNATURE))
    if len(result.problems) == before:
        result.signer, result.matches_key = signer, key_file is not None


def _public_key(path: Path) -> object:
    content = path.read_bytes()
    try:
        if b"PUBLIC KEY-----" in content:
            return serialization.load_pem_public_key(content)
        load = x509.load_pem_x509_certificate if b"-----BEGIN" in content else x509.load_der_x509_certificate
        return load(content).public_key()
    except _UNUSABLE as error:
        raise InputError(path, "it is not a certificate or public key", "Ask the expert for theirs, as PEM.") from error
