"""The schemas of the YAML files that users write, and the ones that ship."""
