# micromamba create -f notebooks/environment.yml && micromamba run -n dragsweep jupyter lab notebooks
name: dragsweep
channels:
  - conda-forge
dependencies:
  - python=3.12
  - python-duckdb>=1.1
  - pandas>=2.2
  - matplotlib-base>=3.9
  - jupyterlab>=4
  - nbconvert-core>=7
  - ipykernel>=6
  - ruff>=0.8
  - mypy>=1.11
  # Formats and lints the report's JavaScript.
  - biome>=2
