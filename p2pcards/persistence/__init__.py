"""What a table leaves in a home, and reads back. Every driver uses it, a phone's too. Private."""
