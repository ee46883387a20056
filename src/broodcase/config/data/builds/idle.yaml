# Makes nothing: a target to practise on.
race: terran
