"""The Grave Yard with the server as referee."""
