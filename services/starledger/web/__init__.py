"""The web client, built from the web folder by `make web`."""
