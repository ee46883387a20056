"""The jobs that squads can have. `bot.army.squad.Job` shows how to write another."""
