"""Whole phones, kept encrypted: a copy for each browser's cookie, and the links that move one."""
