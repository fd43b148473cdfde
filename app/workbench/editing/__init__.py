"""What each of the user's operations makes of the corrections."""
