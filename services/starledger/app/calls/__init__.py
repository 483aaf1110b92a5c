"""The answers to the API's calls, but for streams."""
