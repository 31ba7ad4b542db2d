"""Finding an emergency in a person's words, and telling a carer."""
