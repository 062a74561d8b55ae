"""Chooses where a network runs, and in which precision."""

import copy
import os
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import AbstractContextManager
from functools import cache
from itertools import islice
from typing import Any, TypeVar

import torch

# Torch keeps 1,024 compiled kernels, one for each shape. Texts differ in length, so few are used
# again, and they fragment the heap until fine-tuning takes several times the memory it needs.
for _setting in ("LRU_CACHE_CAPACITY", "ONEDNN_PRIMITIVE_CACHE_CAPACITY"):
    os.environ.setdefault(_setting, "16")

Item = TypeVar("Item")
Result = TypeVar("Result")


@cache
def device() -> torch.device:
    if torch.cuda.is_available():
        # cuBLAS reads this as it starts, and repeats its results only with it.
        os.environ.setdefault("CUBLAS_WORKSPACE_CONFIG", ":4096:8")
        torch.use_deterministic_algorithms(True, warn_only=True)
        return torch.device("cuda")
    return torch.device("mps" if torch.backends.mps.is_available() else "cpu")


def precision() -> torch.dtype:
    """bf16 only where it is native: emulated, it is several times slower than fp32."""
    if device().type == "cuda":
        native = torch.cuda.is_bf16_supported(including_emulation=False)
    else:
        abilities = torch.cpu.get_capabilities()
        native = device().type == "cpu" and any(map(abilities.get, ("avx512_bf16", "amx_bf16")))
    return torch.bfloat16 if native else torch.float32


def mixed_precision() -> AbstractContextManager[None]:
    """Multiplies fp32 weights in bf16 where that pays."""
    return torch.autocast(device().type, torch.bfloat16, enabled=precision() == torch.bfloat16)


def each(work: Callable[[Item], Result], items: Iterable[Item]) -> Iterator[Result]:
    """Runs inference on one item per core, in order.

    On a processor this beats batches, which pad and make the cores wait for each other. It also
    keeps a text's result the same to the last bit, whatever texts it comes with.
    """

    def infer(item: Item) -> Result:
        with torch.inference_mode():
            return work(item)

    threads = torch.get_num_threads()
    workers = threads if device().type == "cpu" else 1
    waiting = iter(items)
    try:
        with ThreadPoolExecutor(workers, initializer=_use_one_core) as pool:
            while chunk := list(islice(waiting, 32 * workers)):
                yield from pool.map(infer, chunk)
    finally:
        torch.set_num_threads(threads)


def _use_one_core() -> None:
    # A thread's first call into torch copies the process's count, so it must come first.
    torch.get_num_threads()
    torch.set_num_threads(1)


def for_inference(body: Any) -> Any:
    """An encoder's copy in its fastest form. Weights that need no cast are shared, not copied."""
    cast = {
        id(weights): torch.nn.Parameter(weights.detach().to(device(), precision()), False)
        for weights in body.parameters()
    }
    return with_fastest_attention(copy.deepcopy(body, memo=cast).to(device()).eval())


def with_fastest_attention(model: Any) -> Any:
    if device().type == "cpu" and precision() == torch.bfloat16:
        # Torch's fused attention is a fifth slower here than plain matrix products.
        model.set_attn_implementation("eager")
    return model
