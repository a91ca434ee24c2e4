# The same dependencies as pyproject.toml, test tools included. A test keeps the two in step.
name: linear-regression-course
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python>=3.11
  - anywidget>=0.9.21
  - beautifulsoup4>=4.13
  - ipywidgets>=7.7.1
  - jinja2>=3.1
  - jupyterlab>=4.4
  - jupytext>=1.16
  - matplotlib-base>=3.9
  - nbclient>=0.10
  - numpy>=2.0
  - openpyxl>=3.1
  - pandas>=2.2
  - psutil>=5.9.5
  - scikit-learn>=1.6
  - scipy>=1.13
  - statsmodels>=0.14
  - sympy>=1.13
  - tornado>=6.4
  - tqdm>=4.66
  - hatchling>=1.27
  - hypothesis>=6.100
  - mypy>=1.15
  - nbval>=0.11
  - pytest>=8.3
  - pytest-xdist>=3.6
  - pyyaml>=6.0
  - ruff>=0.12
  - websocket-client>=1.7
  - pip
  - pip:
      - axe-playwright-python>=0.1.8
      - playwright>=1.50
      - uv>=0.9
      - --editable .
