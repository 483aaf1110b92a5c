"""The methods of both clients, each written once. `starledger.client.styles` says how."""
