"""Starting or joining Ray, placing workers on its nodes, and checking those nodes."""
