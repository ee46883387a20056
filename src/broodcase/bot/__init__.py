"""The blackboard and the managers that share it."""
