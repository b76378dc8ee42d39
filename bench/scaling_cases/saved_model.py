"""Many global tensors, assets and exports, and one handle that goes down a long chain."""

from scaling_cases import cases

_DATA = "tensor<f32>"
_HANDLE = f"tensor<!tf_type.resource<{_DATA}>>"
_PATH = "tensor<!tf_type.string>"
_INITIALIZER = '"tf_saved_model.session_initializer"() {initializers = [@f]} : () -> ()'


def _module(*ops: str) -> str:
    marks = "tf_saved_model.semantics, tf_saved_model.under_construction"
    return "\n".join([f"module attributes {{{marks}}} {{", *ops, "}"])


def _exported(name: str, arguments: list[str], body: list[str]) -> str:
    names = f'attributes {{tf_saved_model.exported_names = ["{name}_exported"]}}'
    return "\n".join([f"func.func @{name}({', '.join(arguments)}) {names} {{", *body, "return }"])


def _tensor(number: int) -> str:
    attributes = f'sym_name = "v{number}", type = {_DATA}, value = dense<{number}.0> : {_DATA}'
    return f'"tf_saved_model.global_tensor"() {{{attributes}}} : () -> ()'


def _bound(number: int, type: str = _HANDLE) -> str:
    return f"%v{number}: {type} {{tf_saved_model.bound_input = @v{number}}}"


def _read(number: int) -> str:
    return f'%x{number} = "tf.ReadVariableOp"(%v{number}) : ({_HANDLE}) -> {_DATA}'


def many_tensors(size: int) -> str:
    steps = range(size // 2)
    return _module(*map(_tensor, steps), _exported("f", list(map(_bound, steps)), list(map(_read, steps))))


def many_exports(size: int) -> str:
    steps = range(size // 4)
    return _module(
        *map(_tensor, steps), *(_exported(f"f{step}", [_bound(step)], [_read(step)]) for step in steps)
    )


def cast_chain(size: int) -> str:
    body = []
    for step in range(1, size // 2):
        body += [f'%v{step} = "tf.Cast"(%v{step - 1}) : ({_HANDLE}) -> {_HANDLE}', _read(step)]
    return _module(_tensor(0), _exported("f", [_bound(0)], body))


def call_chain(size: int) -> str:
    """Two tensors go down one chain of functions, so freezing copies each of those."""
    last, type = size // 4, f"({_HANDLE}) -> ()"
    callees = [
        f"func.func private @g{step}(%v0: {_HANDLE}) {{\n{_read(0)}\n"
        f"call @g{min(step + 1, last)}(%v0) : {type}\nreturn }}"
        for step in range(last + 1)
    ]
    calls = [f"call @g0(%v{number}) : {type}" for number in (0, 1)]
    return _module(_tensor(0), _tensor(1), _exported("f", [_bound(0), _bound(1)], calls), *callees)


def many_assets(size: int) -> str:
    steps = range(size // 2)
    assets = [
        f'"tf_saved_model.asset"() {{sym_name = "v{step}", filename = "{step}"}} : () -> ()' for step in steps
    ]
    body = [f'"tf.Use"(%v{step}) : ({_PATH}) -> ()' for step in steps]
    return _module(_INITIALIZER, *assets, _exported("f", [_bound(step, _PATH) for step in steps], body))


def many_handles(size: int) -> str:
    body = [f'%zero = "tf.Const"() {{value = dense<0.0> : {_DATA}}} : () -> {_DATA}']
    for step in range(size // 3):
        body.append(f'%v{step} = "tf.VarHandleOp"() {{shared_name = "v{step}"}} : () -> {_HANDLE}')
        body += [f'"tf.AssignVariableOp"(%v{step}, %zero) : ({_HANDLE}, {_DATA}) -> ()', _read(step)]
    return _module(_INITIALIZER, _exported("f", [], body))


CASES = cases(
    {
        "tf-saved-model-optimize-global-tensors": [many_tensors, many_exports, call_chain],
        "tf-saved-model-freeze-global-tensors": [many_tensors, many_exports, cast_chain, call_chain],
        "tf-saved-model-lower-globals-to-mlprogram": [many_tensors, many_exports, cast_chain],
        "tf-saved-model-lower-variable-ops-to-mlprogram": [many_tensors, many_handles, call_chain],
        "tf-saved-model-freeze-assets": [many_assets],
        "tf-saved-model-asset-sinking": [many_assets],
        "tf-init-text-file-to-import": [many_assets],
        "tf-saved-model-dedup-bound-input-binding-pass": [many_tensors],
        "tf-saved-model-remove-vars-in-session-initializer": [many_handles],
        "tf-saved-model-convert-session-initializer-to-function": [many_handles],
        "tf-saved-model-add-functions-for-exported-names": [many_exports],
        "tf-strip-saved-module-metadata": [many_exports],
    }
)
