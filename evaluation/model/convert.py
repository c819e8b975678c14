"""Download a SmolLM2 or Granite 3 model from Hugging Face, and write it as a GGUF file at Q4_0."""

import argparse
import json
from pathlib import Path

import gguf
import ml_dtypes  # noqa: F401 - teaches NumPy the bfloat16 that the weights are stored in
import numpy as np
from huggingface_hub import snapshot_download
from safetensors.numpy import load_file

FILES = ["config.json", "model*.safetensors", "tokenizer.json", "tokenizer_config.json"]
# For each architecture, llama.cpp's name for the way that its tokenizer splits a text into words.
WORD_SPLITTERS = {"llama": "smollm", "granite": "refact"}


def add_architecture(writer: gguf.GGUFWriter, config: dict) -> None:
    writer.add_file_type(gguf.LlamaFileType.MOSTLY_Q4_0)
    writer.add_block_count(config["num_hidden_layers"])
    writer.add_context_length(config["max_position_embeddings"])
    writer.add_embedding_length(config["hidden_size"])
    writer.add_feed_forward_length(config["intermediate_size"])
    writer.add_head_count(config["num_attention_heads"])
    writer.add_head_count_kv(config["num_key_value_heads"])
    writer.add_layer_norm_rms_eps(config["rms_norm_eps"])
    writer.add_rope_freq_base(config["rope_theta"])
    if config["model_type"] == "granite":
        writer.add_attention_scale(config["attention_multiplier"])
        writer.add_embedding_scale(config["embedding_multiplier"])
        writer.add_residual_scale(config["residual_multiplier"])
        writer.add_logit_scale(config["logits_scaling"])


def add_tokenizer(writer: gguf.GGUFWriter, folder: Path, config: dict) -> None:
    tokenizer = json.loads((folder / "tokenizer.json").read_bytes())
    special = {token["content"]: token["id"] for token in tokenizer["added_tokens"]}
    ids = tokenizer["model"]["vocab"] | special
    tokens = sorted(ids, key=ids.get)
    writer.add_tokenizer_model("gpt2")
    writer.add_tokenizer_pre(WORD_SPLITTERS[config["model_type"]])
    writer.add_token_list(tokens)
    writer.add_token_types([gguf.TokenType.CONTROL if each in special else gguf.TokenType.NORMAL for each in tokens])
    vocabulary = gguf.SpecialVocab(folder, load_merges=True)
    vocabulary.add_special_token["bos"] = False
    vocabulary.add_to_gguf(writer)


def interleaved(weights: np.ndarray, heads: int) -> np.ndarray:
    """Rotary embedding pairs a head's two halves in Transformers, and neighbouring rows in llama.cpp."""
    rows = np.arange(len(weights)).reshape(heads, 2, -1).transpose(0, 2, 1).ravel()
    return weights[rows]


def precision(role: str, weights: np.ndarray) -> gguf.GGMLQuantizationType:
    """The embedding is also the output layer, which loses most from four bits."""
    if weights.ndim == 1:
        return gguf.GGMLQuantizationType.F32
    return gguf.GGMLQuantizationType.Q8_0 if role == "embed_tokens" else gguf.GGMLQuantizationType.Q4_0


def add_weights(writer: gguf.GGUFWriter, folder: Path, config: dict) -> None:
    names = gguf.get_tensor_name_map(gguf.MODEL_ARCH.LLAMA, config["num_hidden_layers"])
    heads = {"q_proj": config["num_attention_heads"], "k_proj": config["num_key_value_heads"]}
    tensors = (tensor for file in sorted(folder.glob("model*.safetensors")) for tensor in load_file(file).items())
    for name, weights in tensors:
        role = name.split(".")[-2]
        ordered = interleaved(weights, heads[role]) if role in heads else weights
        kind = precision(role, weights)
        quantized = gguf.quantize(ordered.astype(np.float32), kind)
        writer.add_tensor(names.get_name(name, try_suffixes=[".weight"]), quantized, raw_dtype=kind)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("repository", help="such as HuggingFaceTB/SmolLM2-1.7B-Instruct")
    parser.add_argument("file", type=Path, help="the GGUF file to write")
    arguments = parser.parse_args()
    folder = Path(snapshot_download(arguments.repository, allow_patterns=FILES))
    config = json.loads((folder / "config.json").read_bytes())
    if config["model_type"] not in WORD_SPLITTERS:
        parser.error(f"the architecture is {config['model_type']}, and not one of: {', '.join(WORD_SPLITTERS)}")
    writer = gguf.GGUFWriter(arguments.file, config["model_type"])
    add_architecture(writer, config)
    add_tokenizer(writer, folder, config)
    add_weights(writer, folder, config)
    writer.write_header_to_file()
    writer.write_kv_data_to_file()
    writer.write_tensors_to_file()
    writer.close()


if __name__ == "__main__":
    main()
