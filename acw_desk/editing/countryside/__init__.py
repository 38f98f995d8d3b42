"""The steps by which the generator invents a field."""
