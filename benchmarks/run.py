"""Measure, and rewrite the tables of docs/performance.md: python benchmarks/run.py [TABLE ...]"""

import sys
from pathlib import Path

import bayesian
import everything
import linear_algebra
import ranking
import rating_models
import scale

PAGE = Path(__file__).parent.parent / "docs" / "performance.md"
TABLES = {
    name: make
    for part in (linear_algebra, rating_models, bayesian, ranking, scale, everything)
    for name, make in part.TABLES.items()
}

if __name__ == "__main__":
    if unknown := set(sys.argv[1:]) - set(TABLES):
        sys.exit(f"no table {', '.join(unknown)}; choose from {', '.join(TABLES)}")
    for name in sys.argv[1:] or TABLES:
        print(f"\n{name}")
        text = TABLES[name]()
        before, mark, rest = PAGE.read_text("utf-8").partition(f"<!-- {name} -->")
        PAGE.write_text(f"{before}{mark}\n\n{text}\n\n{rest[rest.index('<!-- end -->') :]}", "utf-8")
