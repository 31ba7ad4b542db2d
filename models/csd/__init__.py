"""CSD: cognitive-stimulation dialogue for elders (Jiang et al., ACL 2023)."""
