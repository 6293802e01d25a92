"""What a user asks for: run, check, rerun, diff, redraw and selfcheck."""
