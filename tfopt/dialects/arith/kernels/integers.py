"""Integer arithmetic."""

from tfopt.dialects.arith import ARITH
from tfopt.dialects.arith.kernels import each_element

ARITH.kernel(
    "addi subi muli divsi divui ceildivsi ceildivui floordivsi remsi remui shli shrsi shrui andi ori xori",
    "maxsi maxui minsi minui addui_extended mulsi_extended mului_extended subui_extended",
)(each_element)
