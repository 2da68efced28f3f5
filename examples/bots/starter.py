"""A bot for Two Thirds: cairn play two-thirds --strategy "crowd,exec:python3 starter.py"

`cairn describe two-thirds` says what is in the view, and what an action may be.
"""

import json
import random
import sys


def choose(view: dict, chance: random.Random) -> dict:
    """Expects the others to move to the last target, and picks about two thirds of that."""
    last_target = view["tallies"][-1]["target"] if view["tallies"] else None
    expected = 33 if last_target is None else last_target
    pick = round(expected * 2 / 3) + chance.randint(0, 1)
    # With two players left, 0 loses to any other number.
    return {"pick": 1 if view["zeroRule"] else pick}


for line in sys.stdin:
    message = json.loads(line)
    if message["type"] == "hello":
        print(json.dumps({"type": "ready"}), flush=True)
    elif message["type"] == "act":
        action = choose(message["view"], random.Random(message["seed"]))
        # Standard output is for answers. Standard error is kept in the output folder.
        print(f"turn {message['id']}: {action}", file=sys.stderr)
        print(json.dumps({"id": message["id"], "action": action}), flush=True)
