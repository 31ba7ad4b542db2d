"""Human evaluation: blind workbooks, their key, and the statistics of the answers."""
