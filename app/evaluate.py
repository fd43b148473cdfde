from .options import new_app
commands = new_app()
