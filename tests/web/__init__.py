"""The web client, in Chromium. As a package, these tests can share one browser."""
