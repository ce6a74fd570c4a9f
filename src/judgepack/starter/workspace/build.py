"""`python build.py ARGS` is `judgepack build ARGS`."""

import os
import sys
from pathlib import Path

try:
    from judgepack.cli.main import main
except ModuleNotFoundError:
    environment = Path(__file__).resolve().parent / ".venv"
    if Path(sys.prefix).resolve() == environment.resolve() or not environment.is_dir():
        sys.exit("judgepack is not installed for this Python: see its README")
    os.execv(environment / "bin/python", [str(environment / "bin/python"), *sys.argv])

os.chdir(Path(__file__).resolve().parent)
sys.exit(main(["build", *sys.argv[1:]]))
