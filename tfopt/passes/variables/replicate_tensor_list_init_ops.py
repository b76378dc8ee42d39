"""Give each use of a new tensor list a copy of its own, so that shape inference can refine each apart.

    %l = "tf.EmptyTensorList"(%s, %n)            %l1 = "tf.EmptyTensorList"(%s, %n)
    "tf.While"(%l, %l)                    =>     %l0 = "tf.EmptyTensorList"(%s, %n)
                                                 "tf.While"(%l0, %l1)

The original stays, unused.
"""

from tfopt.ir import Builder, Operation, clone


def run(function: Operation) -> bool:
    lists = function.walk("tf.TensorListReserve", "tf.EmptyTensorList")
    for op in lists:
        for user, index in op.result.uses():
            user.set_operand(index, Builder.before(op).insert(clone(op)).result)
    return bool(lists)
