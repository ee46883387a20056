"""Fighting as an army: each unit picks a target or a step, by a script or by its cases."""
