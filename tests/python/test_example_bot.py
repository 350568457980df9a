"""The example bot keeps to the protocol, and `check-bot` notices a bot that does not."""

import os
import shlex
import subprocess
import sys
from pathlib import Path

EXAMPLE = Path(__file__).parents[2] / "examples" / "bot.py"


def check(bot):
    command = shlex.join([sys.executable, str(bot)])
    arguments = [os.environ["CANNONADE"], "check-bot", command, "--move-time", "30"]
    return subprocess.run(arguments, capture_output=True, text=True, check=False)


def test_the_example_passes():
    checked = check(EXAMPLE)
    assert checked.returncode == 0, checked.stdout
    assert checked.stdout.count("ok ") == 11


def test_a_bot_that_ignores_its_seed_fails(tmp_path):
    bot = tmp_path / "bot.py"
    bot.write_text(EXAMPLE.read_text().replace('int(settings["seed"])', ""))
    checked = check(bot)
    assert checked.returncode == 1
    assert "played one seed in two ways" in checked.stdout


def test_a_bot_that_remembers_seeds_fails(tmp_path):
    bot = tmp_path / "bot.py"
    remembering = 'SEEN.append(str(settings)) or SEEN.count(str(settings)) + int(settings["seed"])'
    source = EXAMPLE.read_text().replace('int(settings["seed"])', remembering)
    bot.write_text(source.replace("import sys", "import sys\nSEEN = []"))
    assert "played one seed in two ways" in check(bot).stdout
