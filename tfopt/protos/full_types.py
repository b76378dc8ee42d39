"""The `experimental_type` of a node: what its output holds, where that is more than the dtype says."""

from tfopt.protos.dtypes import dtype_name
from tfopt.protos.schema import Message, enum_numbers, new

_LIST_OPS = {
    "EmptyTensorList",
    *(f"TensorList{verb}" for verb in ("ConcatLists", "FromTensor", "PushBack", "PushBackBatch", "Reserve")),
    *(
        f"TensorList{verb}"
        for verb in ("Scatter", "ScatterIntoExistingList", "ScatterV2", "SetItem", "Split")
    ),
}
_STRING_DATASETS = {
    *("ExperimentalMatchingFilesDataset", "MatchingFilesDataset", "TextLineDataset"),
    *("FixedLengthRecordDataset", "FixedLengthRecordDatasetV2", "TFRecordDataset", "TFRecordDatasetV2"),
}
_UNTYPED_DATASETS = {"DatasetToSingleElement", "ReduceDataset", "SaveDatasetV2"}


def set_full_type(node: Message) -> None:
    """Fill in the field from the op and the attributes, if the op declares a full type."""
    if (output := _output_type(node)) is not None:
        node.experimental_type.CopyFrom(_type("PRODUCT", output))


def _output_type(node: Message) -> Message | None:
    match node.op:
        case op if op in _LIST_OPS:
            return _type("ARRAY", _type("TENSOR", _element(node, "element_dtype")))
        case op if op in _STRING_DATASETS:
            return _type("DATASET", _type("TENSOR", _type("STRING")))
        case "SparseTensorSliceDataset":
            return _type("DATASET", _type("TENSOR", _element(node, "Tvalues")))
        case "DatasetFromGraph":
            return _type("DATASET", _type("ANY"))
        case "RaggedTensorToVariant":
            return _type("RAGGED", _element(node, "Tvalues"))
        case "Shape":
            return _type("SHAPE_TENSOR", _element(node, "out_type"))
        case "MutexLock":
            return _type("MUTEX_LOCK")
        case "IteratorGetNextAsOptional" | "OptionalFromValue":
            return _holder("OPTIONAL", node)
        case op if ("Dataset" in op or op == "WindowOp") and op not in _UNTYPED_DATASETS:
            return _holder("DATASET", node)
    return None


def _holder(kind: str, node: Message) -> Message | None:
    """A dataset or an optional, of the tensors that the node lists."""
    key = next((key for key in ("output_types", "Toutput_types") if key in node.attr), None)
    if key is None:
        return None
    return _type(
        kind, _type("PRODUCT", *(_type("TENSOR", _scalar(dtype)) for dtype in node.attr[key].list.type))
    )


def _element(node: Message, key: str) -> Message:
    return _scalar(node.attr[key].type if key in node.attr else 0)


def _scalar(dtype: int) -> Message:
    name = dtype_name(dtype).removeprefix("DT_").replace("VARIANT", "LEGACY_VARIANT")
    return _type(name if f"TFT_{name}" in enum_numbers("FullTypeId") else "UNSET")


def _type(name: str, *arguments: Message) -> Message:
    return new("FullTypeDef", type_id=f"TFT_{name}", args=arguments)
