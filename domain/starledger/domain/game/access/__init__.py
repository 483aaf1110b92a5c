"""Who may do what: roles, grants and invitations."""
