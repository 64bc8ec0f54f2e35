name: Test

on: [push, pull_request]

permissions:
  contents: read

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 20
          cache: npm

      # The tests run exported Python, SQL and DOT.
      - uses: actions/setup-python@v5
        with:
          python-version: '3.12'
      - run: python -m pip install pandas
      - if: runner.os == 'Linux'
        run: sudo apt-get update && sudo apt-get install -y graphviz sqlite3
      - if: runner.os == 'macOS'
        run: brew install graphviz
      - if: runner.os == 'Windows'
        run: |
          choco install graphviz sqlite --no-progress
          Add-Content $env:GITHUB_PATH "$env:ProgramFiles\Graphviz\bin"

      - name: Install and build
        run: npm ci
      - run: npm run test:unit
      - name: Test in desktop VS Code
        if: ${{ !cancelled() }}
        run: ${{ runner.os == 'Linux' && 'xvfb-run -a' || '' }} npm run test:desktop
