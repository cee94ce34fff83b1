"""A bot for any game that speaks JSON lines, and so needs nothing from p2pcards.

Try it:  p2pcards arena durak "python examples/bots/lines.py" random
"""

import json
import sys

for line in sys.stdin:
    view = json.loads(line)
    willing = [move for move in view["legal"] if move not in ("take", "pass", "fold", "leave")]
    move = (willing or view["legal"])[0]
    print(json.dumps({"move": move}), flush=True)  # Without the flush, the move never leaves.
