# Publishes the pocket edition. In the repository's Settings → Pages, set Source to GitHub Actions.
# If you have a server too, put its address in the repository variable TENPHASES_SERVER.
name: Pocket edition

on:
  push:
    branches: [main]
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: pages

jobs:
  build:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - run: pip install . -c constraints.txt
      - run: tenphases site _site ${SERVER:+--server "$SERVER"}
        env:
          SERVER: ${{ vars.TENPHASES_SERVER }}
      - uses: actions/upload-pages-artifact@v5

  publish:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - id: deployment
        uses: actions/deploy-pages@v5
