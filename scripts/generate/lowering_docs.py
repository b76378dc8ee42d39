"""Write the list that ends docs/lowering-to-hlo.md, from the tables of lowerings."""

import runpy
from pathlib import Path

from tfopt.dialects.mhlo import MHLO
from tfopt.passes.legalize.driver import lowered_ops, native_rules

PAGE = Path(__file__).resolve().parents[2] / "docs" / "lowering-to-hlo.md"
MARK = "fallback would lower it.\n"


def render() -> str:
    by_family = runpy.run_path(str(Path(__file__).with_name("simplification_docs.py")))["by_family"]
    text, _, _ = PAGE.read_text(encoding="utf-8").partition(MARK)
    names = lowered_ops()
    return "\n".join(
        [text + MARK, *by_family(names, {name for name in names if not native_rules(name, MHLO)})]
    )


if __name__ == "__main__":
    PAGE.write_text(render(), encoding="utf-8")
