"""Passes on the global tensors, assets, initializers and exported names of the `tf_saved_model` dialect."""

from tfopt.passes.definition import FUNCTION, MODULE, Option, Pass

TITLE = "Global tensors, assets and initializers"


def _row(name: str, module: str, help: str, *options: Option, on: str = MODULE) -> Pass:
    """These work on what `tfopt-translate` makes of a SavedModel, and not on the model itself."""
    for_tests = module.startswith("for_tests.")
    return Pass(name, f"saved_model.{module}", help, *options, on=on, takes_models=False, for_tests=for_tests)


PASSES = [
    _row(
        "tf-saved-model-optimize-global-tensors",
        "optimize_global_tensors",
        "Make global tensors that are never written immutable, and erase unused ones",
    ),
    _row(
        "tf-saved-model-freeze-global-tensors",
        "freeze_global_tensors",
        "Replace immutable global tensors by constants",
        Option("allow-mutable-tensors", False, "Leave mutable and unbound tensors, instead of failing"),
    ),
    _row("tf-saved-model-freeze-assets", "freeze_assets", "Give table initializers constant file names"),
    _row(
        "tf-saved-model-asset-sinking",
        "asset_sinking",
        "Replace the assets of initializers by constant paths",
        Option("saved-model-dir", "", "The folder that the paths start with"),
    ),
    _row(
        "tf-init-text-file-to-import",
        "init_text_file_to_import",
        "Read vocabulary files into constants",
        Option("tf-saved-model-dir", "", "Look for the files among this SavedModel's assets"),
        on=FUNCTION,
    ),
    _row(
        "tf-saved-model-dedup-bound-input-binding-pass",
        "dedup_bound_inputs",
        "Merge the arguments that are bound to one symbol",
        on=FUNCTION,
    ),
    _row(
        "tf-saved-model-remove-vars-in-session-initializer",
        "remove_vars_in_session_initializer",
        "Erase the initialization of variables from initializers",
    ),
    _row(
        "tf-saved-model-convert-session-initializer-to-function",
        "session_initializer_to_function",
        "Replace the list of initializers by a function that calls them",
    ),
    _row(
        "tf-saved-model-add-functions-for-exported-names",
        "add_functions_for_exported_names",
        "Give each exported name a function of that name",
    ),
    _row("tf-strip-saved-module-metadata", "strip_metadata", "Remove tf_saved_model attributes"),
    _row(
        "tf-saved-model-lower-globals-to-mlprogram",
        "lower_globals",
        "Turn global tensors into ml_program globals",
    ),
    _row(
        "tf-saved-model-lower-variable-ops-to-mlprogram",
        "lower_variable_ops",
        "Turn reads and writes of variables into ml_program loads and stores",
    ),
    _row(
        "tf-resource-analyzer-test",
        "for_tests.resource_remarks",
        "Remark on whether each variable is written",
    ),
    _row(
        "tf-saved-model-lift-variables-test",
        "for_tests.lift_variables",
        "Bind named resource arguments to global tensors from the fake session",
        Option("import-variables-as-dense-resources", False, "Hold the values in resource blobs"),
    ),
    _row(
        "tf-saved-model-lift-variables-invalid-session-test",
        "for_tests.lift_without_session",
        "Try to lift variables without a session",
    ),
    _row(
        "tf-saved-model-mark-initialized-variables-test",
        "for_tests.mark_initialized",
        "Mark each handle with whether the fake session has its value",
        on=FUNCTION,
    ),
    _row(
        "tf-saved-model-mark-initialized-variables-invalid-session-test",
        "for_tests.mark_without_session",
        "Try to mark handles without a session",
        on=FUNCTION,
    ),
    _row(
        "tf-saved-model-initialize-variables-in-session-init",
        "for_tests.initialize_variables",
        "Assign variables the fake session's values in an initializer",
    ),
    _row(
        "tf-freeze-variables-test-pass",
        "for_tests.freeze_variables",
        "Replace variables that are never written by the fake session's values",
    ),
    _row(
        "tf-init-text-file-to-import-test",
        "for_tests.vocabulary_file",
        "Import tables from a temporary vocabulary file",
    ),
    _row(
        "tf-init-text-file-to-import-saved-model-test",
        "for_tests.vocabulary_asset",
        "Import tables from a temporary SavedModel's vocabulary",
    ),
]
