"""The usual transformers script: fp32, shuffled batches of 8, and `Trainer`'s default settings."""

from collections.abc import Iterator, Sequence
from functools import partial

import numpy as np
import torch
from transformers import (
    AutoModelForSequenceClassification,
    AutoTokenizer,
    get_linear_schedule_with_warmup,
    logging,
)

from modelling.corpus import Examples
from modelling.neural.hardware import device

BATCH = 8


class Stock:
    def __init__(self, encoder: str, bf16: bool = False) -> None:
        self.bf16 = bf16
        self.precision = partial(torch.autocast, device().type, torch.bfloat16, enabled=bf16)
        logging.set_verbosity_error()
        logging.disable_progress_bar()
        torch.manual_seed(0)
        self.tokenizer = AutoTokenizer.from_pretrained(encoder)
        self.model = AutoModelForSequenceClassification.from_pretrained(
            encoder, num_labels=3, dtype=torch.float32
        ).to(device())
        if bf16:
            # The fused kernel falls back to fp32 on a processor when there is dropout.
            self.model.set_attn_implementation("eager")

    def train(self, examples: Examples, epochs: int) -> Iterator[int]:
        """Yields after each epoch."""
        optimiser = torch.optim.AdamW(self.model.parameters(), 5e-5, weight_decay=0, fused=True)
        steps = epochs * -(-len(examples) // BATCH)
        schedule = get_linear_schedule_with_warmup(optimiser, 0, steps)
        for epoch in range(epochs):
            self.model.train()
            for positions in torch.randperm(len(examples)).split(BATCH):
                for part in self._parts(examples[positions.numpy()]):
                    labels = torch.from_numpy(part.ratings - 1).to(device())
                    with self.precision():
                        loss = self.model(**self._encode(part.texts), labels=labels).loss
                    (loss * len(part) / len(positions)).backward()
                torch.nn.utils.clip_grad_norm_(self.model.parameters(), 1.0)
                optimiser.step()
                schedule.step()
                optimiser.zero_grad()
            yield epoch

    @torch.inference_mode()
    def predict(self, texts: Sequence[str]) -> np.ndarray:
        self.model.eval()
        batches = (texts[start : start + BATCH] for start in range(0, len(texts), BATCH))
        with self.precision():
            logits = torch.cat([self.model(**self._encode(batch)).logits for batch in batches])
        return logits.argmax(dim=1).cpu().numpy() + 1

    def _parts(self, batch: Examples) -> list[Examples]:
        """In bf16 the short and the long half go apart: the same gradient, with less padding."""
        if not self.bf16 or len(batch) < 2:
            return [batch]
        by_length = np.argsort([len(text) for text in batch.texts])
        return [batch[half] for half in np.array_split(by_length, 2)]

    def _encode(self, texts: Sequence[str]) -> dict[str, torch.Tensor]:
        options = {"padding": True, "truncation": True, "max_length": 512, "return_tensors": "pt"}
        return self.tokenizer(list(texts), **options).to(device())
