"""A very small BERT with random weights, so that tests never reach the hub."""

import string
from pathlib import Path

SPECIAL = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]"]
LETTERS = string.ascii_lowercase + "æøåé" + string.digits
WORDS = "og i at det er en til på som med af for ikke der den har men så the and of to is"
CHINESE = (
    "的一是了我不人在他有这个上们来到时大地为子中你说生国年着就那和要她出也得里后自以会，。！？"
)


def build(folder) -> Path:
    """Writes the encoder into `folder`, the same every time, and returns the folder."""
    import torch
    from transformers import BertConfig, BertForMaskedLM, BertTokenizer

    folder = Path(folder)
    pieces = [*LETTERS, *(f"##{letter}" for letter in LETTERS), *string.punctuation]
    tokens = dict.fromkeys([*SPECIAL, *pieces, *WORDS.split(), *CHINESE])
    vocabulary = {token: number for number, token in enumerate(tokens)}
    BertTokenizer(vocabulary, strip_accents=False, model_max_length=128).save_pretrained(folder)
    config = BertConfig(
        vocab_size=len(vocabulary),
        hidden_size=32,
        num_hidden_layers=3,
        num_attention_heads=2,
        intermediate_size=64,
        max_position_embeddings=128,
    )
    with torch.random.fork_rng():
        torch.manual_seed(0)
        BertForMaskedLM(config).save_pretrained(folder)
    return folder
