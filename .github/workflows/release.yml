# At a tag such as v1.2.0: attaches the downloads to the release, and publishes the image.
# For the image, put the host of GitHub's container registry in the repository variable
# CONTAINER_REGISTRY (Settings → Secrets and variables → Actions).
name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

jobs:
  version:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - name: Refuse a tag that is not this version's
        run: |
          version=$(python3 -c 'import runpy; print(runpy.run_path("src/tenphases/version.py")["__version__"])')
          if [ "$GITHUB_REF_NAME" != "v$version" ]; then
            echo "::error::The tag is $GITHUB_REF_NAME, but src/tenphases/version.py says $version"
            exit 1
          fi

  download:
    needs: version
    strategy:
      fail-fast: false
      matrix:
        include:
          - runner: windows-latest
          - runner: macos-15
          - runner: macos-15-intel
          # The program needs a glibc as new as the one that built it, so an old one builds it.
          - runner: ubuntu-latest
            container: python:3.13-bookworm
    runs-on: ${{ matrix.runner }}
    container: ${{ matrix.container }}
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - if: ${{ !matrix.container }}
        uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - name: Build the download, and play a game on it
        run: python run.py download
      - uses: actions/upload-artifact@v7
        with:
          name: download-${{ matrix.runner }}
          path: dist/tenphases-*
          if-no-files-found: error

  release:
    needs: download
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          pattern: download-*
          path: dist
          merge-multiple: true
      - name: Attach the downloads, making the release if there is none
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: |
          if gh release view "$GITHUB_REF_NAME" >/dev/null 2>&1; then
            gh release upload "$GITHUB_REF_NAME" dist/* --clobber
          else
            gh release create "$GITHUB_REF_NAME" dist/* --verify-tag --generate-notes
          fi

  image:
    needs: download
    runs-on: ubuntu-latest
    timeout-minutes: 60
    permissions:
      contents: read
      packages: write
    env:
      REGISTRY: ${{ vars.CONTAINER_REGISTRY }}
    steps:
      - name: Refuse to publish with no registry named
        if: ${{ !env.REGISTRY }}
        run: |
          echo "::error::Set the repository variable CONTAINER_REGISTRY to the host of GitHub's container registry, and run this job again"
          exit 1
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - name: Check that the image builds and becomes healthy
        run: |
          docker compose up --build --wait game
          docker compose exec -T game tenphases rooms list
          docker compose down --volumes
        env:
          TENPHASES_NAME: cards.example.org
      - uses: docker/setup-qemu-action@v4
      - uses: docker/setup-buildx-action@v4
      - uses: docker/login-action@v4
        with:
          registry: ${{ env.REGISTRY }}
          username: ${{ github.actor }}
          password: ${{ github.token }}
      - id: names
        uses: docker/metadata-action@v6
        with:
          images: ${{ env.REGISTRY }}/${{ github.repository }}
          tags: |
            type=pep440,pattern={{version}}
            type=pep440,pattern={{major}}.{{minor}}
      - uses: docker/build-push-action@v7
        with:
          context: .
          platforms: linux/amd64,linux/arm64
          push: true
          tags: ${{ steps.names.outputs.tags }}
          labels: ${{ steps.names.outputs.labels }}
