"""The child process that runs llama.cpp's server, on loopback and behind a key."""

import os
from typing import Any

import psutil

from kith.core.errors import KithError
from kith.workers.child import serve


def load_library() -> Any:
    # Without this, OpenMP spins while it waits, and a busy computer gets no first word at all.
    os.environ.setdefault("OMP_WAIT_POLICY", "PASSIVE")
    try:
        import xllamacpp
    except ImportError as error:
        fix = "Install it with `pip install xllamacpp`, or add a model server instead."
        if "libgomp" in str(error):
            fix = (
                "Install the system's OpenMP library: `sudo apt install libgomp1` on Debian and "
                "Ubuntu, or `sudo dnf install libgomp` on Fedora."
            )
        raise KithError(f"The local model engine cannot be loaded ({error}). {fix}") from error
    return xllamacpp


class EngineProcess:
    def start(self, order: dict[str, Any]) -> str:
        """Gives the server's address. With no file, it only loads and gives its version."""
        library = load_library()
        if "file" not in order:
            return str(library.__version__)

        options = library.CommonParams()
        options.model.path = order["file"]
        options.hostnames, options.port, options.api_keys = ["127.0.0.1"], 0, [order["key"]]
        options.n_ctx, options.n_parallel = order["window"], 1
        options.slot_save_path = order["states"] + os.sep
        options.cache_ram_mib = 1024  # other conversations' computed prompts; the default is 8 GB
        options.use_jinja, options.ui, options.verbosity = True, False, 1
        options.prefill_assistant = False
        options.cpuparams.n_threads = options.cpuparams_batch.n_threads = _threads()
        try:
            self._server = library.Server(options)  # it serves for as long as it is referenced
        except RuntimeError as error:
            raise KithError(
                f"The local model engine could not load {order['file']}. The file may be damaged "
                "or too large for this computer's memory. Delete it, or pick a smaller model."
            ) from error
        return str(self._server.listening_address)


def _threads() -> int:
    cores = psutil.cpu_count(logical=False) or 1
    return min(cores, len(os.sched_getaffinity(0))) if hasattr(os, "sched_getaffinity") else cores


if __name__ == "__main__":
    serve(EngineProcess().start)
