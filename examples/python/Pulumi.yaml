name: aks-python
description: The platform from Python. Run `pulumi package add` first, as docs/other-languages.md describes
runtime:
  name: python
  options:
    toolchain: pip
    virtualenv: venv
