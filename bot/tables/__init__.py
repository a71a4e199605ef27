"""Tables, for any game and with no knowledge of Discord.

`service.Tables.change` lends a table as a `LoadedTable` and stores what was done to it. The modules
`lobby`, `moves`, `plan_editing`, `seats`, `votes`, `undo` and `reminders` are what can be done.
`agenda` says what a table is then owed and when, and `bot.schedule` sees to it.
"""
