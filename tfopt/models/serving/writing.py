"""A serving graph as the bytes of a GraphDef."""

from tfopt.dialects.tf.state_names import given_values
from tfopt.errors import Error
from tfopt.ir import Operation
from tfopt.models import large_constants
from tfopt.models.lossless.writing import write_graph
from tfopt.models.serving.request import ModelSize, count_nodes
from tfopt.models.serving.spelling import spell_out_nodes
from tfopt.protos.reading import MAX_BINARY_BYTES
from tfopt.protos.writing import serialize


def write_serving_graph(module: Operation, as_text: bool) -> tuple[list[bytes], ModelSize]:
    """The weights are pieces of their own, and are not copied. The module is taken apart."""
    if given_values(module):
        raise Error("a GraphDef would lose the values of the variables; add -tf-freeze")
    large = large_constants.take_out(module)
    graph = write_graph(module)
    spell_out_nodes(graph)
    if as_text:
        large_constants.put_into_graph(graph, large)
    pieces = (
        [serialize(graph, as_text=True)] if as_text else list(large_constants.binary_pieces(graph, large))
    )
    size = sum(map(len, pieces))
    if size > MAX_BINARY_BYTES and not as_text:
        raise Error(f"the graph has {size:,} bytes, and a GraphDef can have at most {MAX_BINARY_BYTES:,}")
    return pieces, ModelSize(count_nodes(graph), size)
