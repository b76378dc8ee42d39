"""TensorFlow's names for element types."""

from tfopt.ir.types import BF16, F16, F32, F64, I1, ComplexType, FloatType, IntegerType, TfType, Type

ELEMENTS: dict[str, Type] = {
    "DT_BOOL": I1,
    "DT_HALF": F16,
    "DT_BFLOAT16": BF16,
    "DT_FLOAT": F32,
    "DT_DOUBLE": F64,
    "DT_COMPLEX64": ComplexType(F32),
    "DT_COMPLEX128": ComplexType(F64),
    **{
        f"DT_FLOAT8_{name}": FloatType(f"f8{name}")
        for name in ("E5M2", "E4M3FN", "E4M3FNUZ", "E4M3B11FNUZ", "E5M2FNUZ")
    },
    **{f"DT_INT{bits}": IntegerType(bits) for bits in (2, 4, 8, 16, 32, 64)},
    **{f"DT_UINT{bits}": IntegerType(bits, "u") for bits in (2, 4, 8, 16, 32, 64)},
    **{
        f"DT_{name.upper()}": TfType(name)
        for name in ("string", "resource", "variant", "qint8", "quint8", "qint16", "quint16", "qint32")
    },
}
