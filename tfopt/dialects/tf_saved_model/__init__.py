"""What a SavedModel adds to a module: exported functions, global tensors, assets and initializers."""

from tfopt.opdefs import Dialect

TF_SAVED_MODEL = Dialect("tf_saved_model", package=__name__)

PREFIX = "tf_saved_model."

ASSET = "tf_saved_model.asset"
GLOBAL_TENSOR = "tf_saved_model.global_tensor"
SESSION_INITIALIZER = "tf_saved_model.session_initializer"

INITIALIZER_FUNCTION = "session_initializer"
"""The function that stands for the list of initializers, once that has been converted."""

BOUND_INPUT = "tf_saved_model.bound_input"
EXPORTED_NAMES = "tf_saved_model.exported_names"
INDEX_PATH = "tf_saved_model.index_path"
INITIALIZER_TYPE = "tf_saved_model.initializer_type"
SEMANTICS = "tf_saved_model.semantics"
UNDER_CONSTRUCTION = "tf_saved_model.under_construction"
