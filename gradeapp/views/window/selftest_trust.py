"""The self-test's proof that the system's own check of certificates can be reached. It needs no network."""

import ssl
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from pathlib import Path

import truststore
from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec

_HOST = "ranking.invalid"
_MOST_ROUNDS = 4


def self_signed_server(host: str, path: Path) -> ssl.SSLContext:
    """Its certificate and key are written to `path`."""
    key = ec.generate_private_key(ec.SECP256R1())
    name = x509.Name.from_rfc4514_string(f"CN={host}")
    now = datetime.now(UTC)
    day = timedelta(days=1)
    builder = x509.CertificateBuilder(name, name, key.public_key(), 1, now - day, now + day)
    builder = builder.add_extension(x509.SubjectAlternativeName([x509.DNSName(host)]), critical=False)
    pem = serialization.Encoding.PEM
    certificate = builder.sign(key, hashes.SHA256()).public_bytes(pem)
    private_key = key.private_bytes(pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
    path.write_bytes(certificate + private_key)
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(path)
    return context


def refuses_unknown_certificate(folder: Path) -> bool:
    to_client = ssl.MemoryBIO()
    to_server = ssl.MemoryBIO()
    context = self_signed_server(_HOST, folder / "server.pem")
    server = context.wrap_bio(to_server, to_client, server_side=True)
    client = truststore.SSLContext(ssl.PROTOCOL_TLS_CLIENT).wrap_bio(to_client, to_server, server_hostname=_HOST)
    try:
        for end in (client, server) * _MOST_ROUNDS:
            with suppress(ssl.SSLWantReadError):
                end.do_handshake()
    except ssl.SSLCertVerificationError:
        return True
    return False
