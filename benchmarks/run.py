"""Measure, and rewrite the tables of docs/performance.md: python benchmarks/run.py [TABLE ...]"""

import sys
from pathlib import Path

import linear_algebra
import rating_models

PAGE = Path(__file__).parent.parent / "docs" / "performance.md"
TABLES = linear_algebra.TABLES | rating_models.TABLES

if __name__ == "__main__":
    if unknown := set(sys.argv[1:]) - set(TABLES):
        sys.exit(f"no table {', '.join(unknown)}; choose from {', '.join(TABLES)}")
    for name in sys.argv[1:] or TABLES:
        print(f"\n{name}")
        text = TABLES[name]()
        before, mark, rest = PAGE.read_text("utf-8").partition(f"<!-- {name} -->")
        PAGE.write_text(f"{before}{mark}\n\n{text}\n\n{rest[rest.index('<!-- end -->') :]}", "utf-8")
