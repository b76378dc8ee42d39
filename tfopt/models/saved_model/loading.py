"""The two ways to import a SavedModel: as it is stored, or in functional form with its variables' values."""

from collections.abc import Sequence
from typing import NamedTuple

from tfopt import quirks
from tfopt.ir import Diagnostic, Operation
from tfopt.models.saved_model.folder import read_debug_infos, read_meta_graph
from tfopt.models.saved_model.lifting import lift_variables
from tfopt.models.saved_model.signatures import SignatureImporter
from tfopt.opdefs.verifier import verify
from tfopt.passes.saved_model.variable_values import initialize_variables
from tfopt.pipeline import run_pipeline
from tfopt.protos.status import StatusError


class Selection(NamedTuple):
    """The part of a model to import. No `exported_names` means all signatures."""

    folder: str
    tags: Sequence[str] = ("serve",)
    exported_names: Sequence[str] = ()
    upgrade_legacy: bool = False


def import_lite(selection: Selection) -> Operation:
    """Executor graphs, in which variables are restored by an initializer. The module is not verified."""
    meta_graph = read_meta_graph(selection.folder, selection.tags)
    return SignatureImporter(meta_graph, selection.upgrade_legacy).import_all(
        selection.exported_names, with_restore=True
    )


def import_with_values(
    selection: Selection, *, lift: bool = True, initializers_keep_variables: bool = False
) -> Operation:
    from tfopt.models.saved_model.variables import VariableValues  # loads numpy

    meta_graph = read_meta_graph(selection.folder, selection.tags)
    importer = SignatureImporter(meta_graph, selection.upgrade_legacy, read_debug_infos(selection.folder))
    module = importer.import_all(selection.exported_names, with_restore=False)
    verify(module)
    try:
        run_pipeline(module, "func.func(tf-executor-graph-pruning)")
        # Any one order will do: a signature is run as a whole, and a written reference is refused below.
        with quirks.using(True):
            run_pipeline(module, "func.func(tf-executor-to-functional-conversion)")
        if not initializers_keep_variables:
            run_pipeline(module, "tf-saved-model-remove-vars-in-session-initializer")
        run_pipeline(module, "func.func(tf-readonly-references-to-resources)")
    except Diagnostic as error:
        raise StatusError(f"Failed to prepare to lift variables.\n{error}", "INTERNAL") from None
    values = VariableValues(importer.graph, importer.library, selection.folder)
    values.load(meta_graph)
    give_values = lift_variables if lift else initialize_variables
    give_values(module, lambda handle: values.value_of(handle.string("shared_name", "")))
    return module
