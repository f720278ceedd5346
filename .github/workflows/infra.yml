name: Infrastructure

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  bicep:
    runs-on: ubuntu-latest # Its image has the Bicep compiler.
    timeout-minutes: 10
    steps:
      - uses: actions/checkout@v4
      - run: .ci/check_bicep
