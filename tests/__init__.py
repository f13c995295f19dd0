import os
import sys

# The tests start the bot over a hundred times. Without bytecode, each start compiles every library.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
sys.dont_write_bytecode = False
