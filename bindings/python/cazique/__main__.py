"""The `cazique` command."""

import signal
import sys

from . import _native


def main() -> int:
    # Python's own handler would only take note of Ctrl-C, and act once the program had ended.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    # A match starts more engines. With `-m`, any folder named cazique there would be taken for this.
    again = "import sys; del sys.path[0]; from cazique.__main__ import main; sys.exit(main())"
    return _native.main([sys.executable, "-c", again], sys.argv[1:])


if __name__ == "__main__":
    sys.exit(main())
