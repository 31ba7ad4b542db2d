"""The papers' tables, with our figures set beside the published ones."""
