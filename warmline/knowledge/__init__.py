"""The knowledge that models are given: Jiagu's lexicons for CSD, and commonsense for DCKS."""
