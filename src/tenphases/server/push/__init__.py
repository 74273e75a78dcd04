"""Web Push: telling someone who is away that it is their turn."""
