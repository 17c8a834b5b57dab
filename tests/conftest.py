import os

from hypothesis import HealthCheck, Phase, settings

from woundcard.site.relay import EMBEDDED

# No site that a test builds may name a relay beyond this machine.
os.environ["WOUNDCARD_RELAY"] = EMBEDDED

# Seeded and quick. WOUNDCARD_EXAMPLES=2000 makes a long campaign of the same tests.
settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    # Shrinking a whole game takes minutes, and the draws that failed are short enough to read.
    phases=[Phase.explicit, Phase.generate],
    report_multiple_bugs=False,
    max_examples=int(os.environ.get("WOUNDCARD_EXAMPLES", "40")),
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")
