"""A child process that turns SmolLM2's published safetensors into a GGUF file, without torch."""

import json
from pathlib import Path
from typing import Any

import gguf
import ml_dtypes  # noqa: F401  (importing it lets numpy read bfloat16)
import numpy as np
from safetensors import safe_open

from kith.workers.child import serve

EIGHT_BIT = gguf.GGMLQuantizationType.Q8_0


def convert(order: dict[str, str]) -> bool:
    folder, target = Path(order["folder"]), Path(order["target"])
    config = _load(folder / "config.json")
    draft = target.with_suffix(".part")

    writer = gguf.GGUFWriter(draft, "llama")
    _describe_network(writer, config)
    _describe_tokenizer(writer, config, folder)
    _add_tensors(writer, config, folder / "model.safetensors")
    writer.write_header_to_file()
    writer.write_kv_data_to_file()
    writer.write_tensors_to_file()
    writer.close()

    draft.replace(target)
    return True


def _load(path: Path) -> Any:
    return json.loads(path.read_bytes())


def _describe_network(writer: gguf.GGUFWriter, config: Any) -> None:
    writer.add_context_length(config["max_position_embeddings"])
    writer.add_block_count(config["num_hidden_layers"])
    writer.add_embedding_length(config["hidden_size"])
    writer.add_feed_forward_length(config["intermediate_size"])
    writer.add_head_count(config["num_attention_heads"])
    writer.add_head_count_kv(config["num_key_value_heads"])
    writer.add_layer_norm_rms_eps(config["rms_norm_eps"])
    writer.add_rope_freq_base(config["rope_theta"])


def _describe_tokenizer(writer: gguf.GGUFWriter, config: Any, folder: Path) -> None:
    tokenizer = _load(folder / "tokenizer.json")
    ids = tokenizer["model"]["vocab"]
    tokens = sorted(ids, key=ids.get)
    control = {token["content"] for token in tokenizer["added_tokens"]}

    writer.add_tokenizer_model("gpt2")
    writer.add_tokenizer_pre("smollm")
    writer.add_token_list(tokens)
    writer.add_token_types(
        [gguf.TokenType.CONTROL if token in control else gguf.TokenType.NORMAL for token in tokens]
    )
    writer.add_token_merges(tokenizer["model"]["merges"])
    writer.add_bos_token_id(config["bos_token_id"])
    writer.add_eos_token_id(config["eos_token_id"])
    writer.add_add_bos_token(False)
    writer.add_chat_template(_load(folder / "tokenizer_config.json")["chat_template"])


def _add_tensors(writer: gguf.GGUFWriter, config: Any, weights: Path) -> None:
    names = gguf.get_tensor_name_map(gguf.MODEL_ARCH.LLAMA, config["num_hidden_layers"])
    rotated = {"q_proj": config["num_attention_heads"], "k_proj": config["num_key_value_heads"]}

    with safe_open(weights, framework="numpy") as source:
        for name in source.offset_keys():
            tensor = source.get_tensor(name).astype(np.float32)
            if heads := rotated.get(name.split(".")[-2]):
                # Transformers keeps a head's two rotary halves apart; llama.cpp interleaves them.
                halves = tensor.reshape(heads, 2, -1, tensor.shape[1])
                tensor = halves.transpose(0, 2, 1, 3).reshape(tensor.shape)

            renamed = names.get_name(name, try_suffixes=(".weight",))
            assert renamed, f"unknown tensor {name}"
            if tensor.ndim == 1:
                writer.add_tensor(renamed, tensor)
            else:
                writer.add_tensor(renamed, gguf.quantize(tensor, EIGHT_BIT), raw_dtype=EIGHT_BIT)


if __name__ == "__main__":
    serve(convert)
