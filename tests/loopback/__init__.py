"""A small Discord on loopback, REST and gateway, for the real `tablebee run` to play against.

    async with Discord() as discord, Host(discord, folder) as host:
        await host.run_bot()
        await discord.person("Ada").command(discord.channel(), "honk new")

Start from `server` (Discord), `process` (the bot), `people` (commands and taps) and `faults`.
It follows Discord's documentation, and is no proof of how the real one behaves.
"""
