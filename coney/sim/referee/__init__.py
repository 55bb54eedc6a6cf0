"""What only the server decides: who is hit, who is held, and what becomes of things."""
