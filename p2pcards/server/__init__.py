"""This package serves browsers: the laptop's own page, phones and lent seats. It is private."""
