"""`%1 = toy.repeat %0 times 3 : tensor<2xf32> to tensor<6xf32>`"""

from tfopt import to_integer
from tfopt.ir import I64, IntegerAttr

from . import TOY


@TOY.action
def toy_repeat(parser, use, number, written, source, target):
    times = IntegerAttr(to_integer(parser, number, I64))
    return parser.create("toy.repeat", parser.resolve([use], [source]), [target], written, times=times)


@TOY.printer("repeat")
def print_repeat(printer, op):
    printer.write(f" {printer.values(op.operands)} times {op.integer('times')}")
    printer.write(printer.attributes(op, "times"))
    printer.write(f" : {printer.types(op.operand_types)} to {printer.types(op.result_types)}")
