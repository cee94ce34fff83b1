"""A view model is all that one part of the page shows, as JSON values."""
