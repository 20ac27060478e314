name: dlhelpers
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python>=3.11
  - anywidget>=0.9
  - click>=8.2.1
  - filelock>=3.13
  - ipywidgets>=8.1
  - jinja2>=3.1
  - jupyterlab>=4.2
  - latex2mathml>=3.77
  - markdown-it-py>=3
  - matplotlib-base>=3.9
  - mdit-py-plugins>=0.4
  - nbgrader>=0.9.5
  - numpy>=2.0
  - pillow>=10
  - psutil>=5.9
  - pygments>=2.15
  - threadpoolctl>=3
  - tqdm>=4.66
  - pip
  - pip:
      - -e .
