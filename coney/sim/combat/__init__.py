"""What a human decides for himself. It reads others only as he saw them, so his own client can predict it."""
