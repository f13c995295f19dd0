"""A throwaway certificate for loopback servers."""

import shutil
import subprocess

import pytest


def self_signed(folder):
    """The files of a certificate for 127.0.0.1, which is its own root, and of its key."""
    if not shutil.which("openssl"):
        pytest.skip("openssl is not installed, so the TLS tests are skipped")
    certificate, key = folder / "server.crt", folder / "server.key"
    request = "openssl req -x509 -newkey rsa:2048 -nodes -days 2 -subj /CN=test -addext"
    command = [*request.split(), "subjectAltName=IP:127.0.0.1", "-out", certificate, "-keyout", key]
    subprocess.run(command, check=True, capture_output=True)
    return certificate, key
