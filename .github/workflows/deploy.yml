name: Deploy

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

jobs:
  build:
    name: Test and build
    runs-on: ubuntu-24.04
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - uses: actions/setup-node@v5
        with:
          node-version: 22
          package-manager-cache: false
      - run: sudo apt-get update --quiet && sudo apt-get install --quiet --yes mosquitto
      - run: make test
      - run: make site
        env:
          WOUNDCARD_RELAY: ${{ vars.WOUNDCARD_RELAY }}
          # A repository named OWNER.github.io is served at the root. A custom domain is redirected to.
          WOUNDCARD_URL: https://${{ github.repository_owner }}.github.io/${{ !endsWith(github.repository, '.github.io') && github.event.repository.name || '' }}
      - uses: actions/upload-pages-artifact@v5
        with:
          path: dist

  deploy:
    name: Deploy to Pages
    if: github.ref == 'refs/heads/main' && github.event_name != 'pull_request'
    needs: build
    runs-on: ubuntu-24.04
    permissions:
      id-token: write
      pages: write
    concurrency: pages
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - id: deployment
        uses: actions/deploy-pages@v5
