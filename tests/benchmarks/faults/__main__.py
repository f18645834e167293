"""Kills the server's processes while students work, then checks all that was acknowledged."""

import argparse
import logging
import os
import sys
import time
from contextlib import ExitStack

import django

os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
django.setup()

from tests.benchmarks.faults.restarts import ForkingDeployment  # noqa: E402
from tests.benchmarks.faults.trial import Trial  # noqa: E402
from tests.support.asking import sensible_model  # noqa: E402
from tests.support.standin import GeminiStandIn  # noqa: E402

parser = argparse.ArgumentParser(prog="python -m tests.benchmarks.faults", description=__doc__)
parser.add_argument("--kills", type=int, default=200)
parser.add_argument("--seed", type=int, default=1)
options = parser.parse_args()
if options.kills < 1:
    parser.error("--kills must be at least 1")
logging.disable(logging.INFO)

with ExitStack() as stack:
    model = stack.enter_context(GeminiStandIn())
    model.responder = sensible_model
    site = stack.enter_context(ForkingDeployment(model))
    start = time.monotonic()
    trial = Trial(site, options.seed)
    while trial.kills.total() < options.kills:
        trial.play_round(options.kills - trial.kills.total())
        print(f"{trial.kills.total()} kills in {time.monotonic() - start:.0f} s", flush=True)
    problems = trial.problems()
    print(f"{'Embedded' if site.embedded else 'Full'} deployment, seed {options.seed}")
    print(trial.summary(), *problems, f"Problems: {len(problems)}", sep="\n")
sys.exit(bool(problems))
