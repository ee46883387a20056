"""What runs on a ladder, and the zip that takes it there."""
