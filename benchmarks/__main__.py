"""`python -m benchmarks [NAME]...` prints rows of a Markdown table."""

import sys

from benchmarks import attendance, imports, relay, sizes, ticks
from benchmarks.rig import POSTGRESQL

BENCHMARKS = {
    each.__name__: each
    for each in (
        attendance.backfill,
        attendance.rotating_backfill,
        imports.punch_import,
        imports.largest_files,
        relay.relay,
        ticks.cold_start,
        ticks.mail,
        sizes.balances,
        sizes.distance,
        sizes.sizes,
        sizes.history,
        sizes.largest_site,
    )
}

if unknown := set(sys.argv[1:]) - BENCHMARKS.keys():
    sys.exit(f"There is no benchmark {min(unknown)}. There is {', '.join(BENCHMARKS)}.")
if not POSTGRESQL:
    print("SQLite only. Set BENCH_POSTGRESQL_URL to a server on loopback for the rest.")
for name in sys.argv[1:] or BENCHMARKS:
    BENCHMARKS[name]()
