# Publishes the course to GitHub Pages. It does nothing until it is switched on: see docs/export.md.
# It has not been run on GitHub.
name: Pages

on:
  push:
    branches: [main]
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: pages

jobs:
  export:
    if: vars.LOCKLAB_PAGES == 'true'
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-go@v5
        with:
          go-version-file: go.mod
      - run: go run . export "$RUNNER_TEMP/site"
        env:
          LOCKLAB_PUBLIC_URL: ${{ vars.LOCKLAB_PUBLIC_URL }}
          LOCKLAB_LESSONS: ${{ vars.LOCKLAB_LESSONS }}
      - uses: actions/upload-pages-artifact@v4
        with:
          path: ${{ runner.temp }}/site

  publish:
    needs: export
    runs-on: ubuntu-latest
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - id: deploy
        uses: actions/deploy-pages@v4
