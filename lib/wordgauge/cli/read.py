from wordgauge.cli.parsing import Commands


def register(commands: Commands) -> None:
    pass
