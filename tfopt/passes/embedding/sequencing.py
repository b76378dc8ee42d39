"""Cut a training step with embeddings into four functions that run one after another.

    func.func @step(%i, %ids) {                                  func.func @step(%i, %ids) {
      %j = "tf.AddV2"(%i, %one)                                    %j = call @_func_non_tpu(%i)
      %e = "Lookup"(%ids) {_embedding_pipelining = "forward"}      %e = call @_func_sc_forward(%ids)
      %g = "Dense"(%e)                                       =>    %g = call @_func_core_tpu(%e)
      "Update"(%g) {_embedding_pipelining = "backward"}            call @_func_sc_backward(%g)

The last three are each compiled on their own. The marks `forward_sequential` and `backward_sequential` count
like the plain ones. The loop around the step, if there is one, is left as it is.
"""

from tfopt.dialects.tf.tpu_names import COMPILATION_RESULT
from tfopt.ir import Diagnostic, Operation, report
from tfopt.ir.symbols import SymbolTable
from tfopt.passes.embedding.outlining import outline_parts
from tfopt.passes.embedding.parts import find_parts
from tfopt.passes.embedding.seeds import find_loop, find_step


def run(module: Operation) -> bool:
    step = find_step(module, takes_sequential=True)
    if step is None:
        return False
    try:
        find_loop(module, step.body)
    except Diagnostic as error:  # as in TensorFlow, this does not stop the pass
        report(error)
    if step.status is None:
        raise step.body.op_error(f"number of {COMPILATION_RESULT} in loop body is not 1")
    if step.status.has_uses():
        raise step.status.op_error("must be unused, since each part of the step gets a status of its own")
    outline_parts(step, find_parts(step, is_sequencing=True), SymbolTable(module), prefix="_func_")
    step.metadata.erase()
    step.status.erase()
    return True
