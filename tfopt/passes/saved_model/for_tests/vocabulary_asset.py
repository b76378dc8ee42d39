"""Run `-tf-init-text-file-to-import` with a temporary SavedModel folder that has one asset.

    arith.constant dense<"assets/tokens.txt">      =>      arith.constant dense<["apple", "banana", "grape"]>

Only the last part of each path counts.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from tfopt.ir import Operation, functions
from tfopt.passes.saved_model import init_text_file_to_import


def run(module: Operation) -> bool:
    with temporary_vocabulary() as path:
        for function in functions.functions_in(module):
            init_text_file_to_import.run(function, tf_saved_model_dir=str(path.parents[1]))
    return True


@contextmanager
def temporary_vocabulary() -> Iterator[Path]:
    with TemporaryDirectory() as folder:
        path = Path(folder, "assets", "tokens.txt")
        path.parent.mkdir()
        path.write_bytes(b"apple\nbanana\ngrape\n")
        yield path
