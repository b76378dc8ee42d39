"""MHLO prints in generic form the ops whose StableHLO form has named settings."""

from tfopt.dialects.mhlo import MHLO
from tfopt.dialects.stablehlo import printers
from tfopt.dialects.stablehlo.notation import SHARED
from tfopt.ir import Operation
from tfopt.syntax.printer import Printer
from tfopt.syntax.value_names import REGION_ARGUMENT_NAME

MHLO.printer(*SHARED, "erf")(printers.print_by_notation)
for _name, _printer in printers.OWN_FORMS.items():
    MHLO.printer(_name)(_printer)
MHLO.on(REGION_ARGUMENT_NAME, "while")(printers.name_loop_variable)


@MHLO.printer("topk")
def print_top_k(printer: Printer, op: Operation) -> None:
    largest = "" if op.flag("largest", True) else ", largest = false"
    printer.write(f"({printer.values(op.operands)}, k = {op.integer('k')}{largest})")
    printer.write(printer.attributes(op, "k", "largest"))
    printer.write(f" : {printer.types(op.operand_types)} -> ({printer.types(op.result_types)})")
