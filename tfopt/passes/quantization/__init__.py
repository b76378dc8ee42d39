"""Passes that quantize weights, record ranges in types, and prepare models for that."""

from tfopt.passes.definition import FUNCTION, Option, Pass

TITLE = "Quantization"

PASSES = [
    Pass(
        "quant-cast-bf16-ops-to-f32",
        "quantization.cast_bf16_ops_to_f32",
        "Compute in f32 what was computed in bf16",
    ),
    Pass(
        "quant-convert-tpu-model-to-cpu",
        "quantization.convert_tpu_model_to_cpu",
        "Strip TPU and batching ops, so that the model runs on a CPU",
    ),
    Pass("quant-quantize-weights", "quantization.quantize_weights", "Store float weights as int8"),
    Pass(
        "quant-convert-fake-quant-to-qdq",
        "quantization.convert_fake_quant_to_qdq",
        "Replace FakeQuant ops by a quantize and a dequantize op",
        on=FUNCTION,
    ),
    Pass(
        "tf-to-quant",
        "quantization.tf_to_quant",
        "Record the parameters of FakeQuant ops in quantized types",
        on=FUNCTION,
    ),
    Pass(
        "quant-prepare-lifting",
        "quantization.prepare_lifting",
        "Bring convolutions and products into the form that quantization expects",
        Option(
            "target-opset",
            "TF",
            "The ops that the quantized model will use",
            ("TF", "XLA", "UNIFORM_QUANTIZED"),
        ),
        on=FUNCTION,
    ),
    Pass(
        "quant-insert-main-function",
        "quantization.insert_main_function",
        "Add a @main that calls every exported signature",
    ),
    Pass(
        "quant-merge-save-function-ops-to-main",
        "quantization.merge_save_function_ops_to_main",
        "Move the graph of @tf_quant__save into @main",
    ),
    Pass(
        "quant-raise-flex-fallback",
        "quantization.raise_flex_fallback",
        "Wrap the ops that quantization cannot handle as TFLite Flex ops",
        Option("mode", "DEFAULT", "Which ops stay as they are: DEFAULT or LEGACY_INTEGER"),
        on=FUNCTION,
    ),
]
