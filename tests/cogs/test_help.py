import pytest

POLICY = "https://example.com/our_privacy_policy/"


@pytest.mark.parametrize(
    ("club_settings", "shown"),
    [
        ({}, []),
        ({"privacy_url": POLICY}, [f"-# [Privacy policy](<{POLICY}>)"]),
        ({"support_url": "HTTPS://example.com"}, ["-# [Report a problem](<https://example.com>)"]),
        (
            {"privacy_url": POLICY, "support_url": "mailto:a_b@example.com"},
            [f"-# [Privacy policy](<{POLICY}>) · Report a problem: email `a_b@example.com`"],
        ),
    ],
)
async def test_help_shows_the_addresses_that_the_host_has_set(club, shown):
    text = (await (await club.member("alice")).command("help")).text
    assert [line for line in text.splitlines() if line.startswith(("-# [Priv", "-# [Rep"))] == shown
    assert "/checkup" in text
