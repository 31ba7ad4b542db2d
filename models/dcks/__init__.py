"""DCKS: empathetic replies with dynamically selected commonsense (Cai et al., ACL 2023)."""
