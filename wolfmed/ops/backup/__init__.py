"""A whole site in one zip file: its database, its uploads and, if it stores one, its key."""
