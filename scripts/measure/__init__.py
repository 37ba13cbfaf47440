"""What the scripts that measure accuracy and speed have in common."""
