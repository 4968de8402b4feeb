"""From a user's file to a table: bytes → text → grid → typed frame → names → roles."""
