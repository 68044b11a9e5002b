name: mien-training
channels:
  - conda-forge
dependencies:
  - python=3.12
  - pytorch-cpu=2.10.0
  - numpy=2.5.4
  - onnx=1.21.0
  - onnxruntime=1.24.2
  - pillow=12.3.0
  - mypy=1.20.0
  - pytest=9.1.1
  - ruff=0.16.9
