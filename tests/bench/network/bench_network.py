#!/usr/bin/env python3
"""`rind-cli bench` beside the same work in PyTorch and its exports. RIND_PEERS_PYTHON names a Python that has them."""

import argparse
import json
import os
import subprocess
from pathlib import Path

ROOT = Path(__file__).resolve().parents[3]
PEERS = {
    "cpu": ["eager:float32", "eager:bfloat16", "onnxruntime:float32", "openvino:float32"],
    "cuda": ["eager:float16", "compiled:float16"],
}


def time_rind(model: str, device: str) -> float:
    command = [ROOT / "build/rind-cli", "bench", "--quiet", "--json", "--model", model, "--device", device]
    return float(json.loads(subprocess.check_output(command))["network_ms"])


def time_peer(model: str, device: str, peer: str) -> float:
    runtime, precision = peer.split(":")
    command = [os.environ["RIND_PEERS_PYTHON"], "-B", ROOT.parent / "shared/reference/bench.py"]
    command += [ROOT / f"data/models/{model}.safetensors", "--runtime", runtime, "--precision", precision]
    environment = os.environ | ({"CUDA_VISIBLE_DEVICES": ""} if device == "cpu" else {})
    return float(subprocess.check_output(command, env=environment, stderr=subprocess.DEVNULL).split()[-2])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("peers", nargs="*", metavar="RUNTIME:PRECISION")
    parser.add_argument("--device", default="cpu", choices=PEERS)
    arguments = parser.parse_args()
    peers = arguments.peers or PEERS[arguments.device]
    if not arguments.peers and arguments.device == "cpu" and "bf16" not in Path("/proc/cpuinfo").read_text():
        peers.remove("eager:bfloat16")  # emulated, and many times slower than float32
    print("| Model | Rind, ms | " + " | ".join(peers) + " |\n|" + " --- |" * (2 + len(peers)))
    for model in ("strawsnake", "green-fruit"):
        ours = time_rind(model, arguments.device)
        theirs = [time_peer(model, arguments.device, peer) for peer in peers]
        print(f"| {model} | {ours:.1f} | " + " | ".join(f"{ms:.1f} ({ms / ours:.2f}×)" for ms in theirs) + " |")


if __name__ == "__main__":
    main()
