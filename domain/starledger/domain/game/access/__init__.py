"""Who may do what: roles, invitations, seats and consent."""
