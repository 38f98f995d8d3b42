# Builds each system's download, installs it as a user would, and tries it. A version tag also drafts a release.
name: Downloads

on:
  workflow_dispatch:
  push:
    tags: ["v*"]
  pull_request:
    paths: ["packaging/**", "pyproject.toml", ".github/workflows/downloads.yml"]

permissions:
  contents: read

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        # A Linux bundle runs only where the C library is at least as new as its builder's.
        os: [ubuntu-22.04, windows-2022, macos-15, macos-15-intel]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 40
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"

      - name: Install what Qt needs
        if: runner.os == 'Linux'
        run: |
          sudo apt-get update
          sudo apt-get install -y xvfb desktop-file-utils libegl1 libgl1 libdbus-1-3 libfontconfig1 \
            libxcb-cursor0 libxcb-icccm4 libxcb-image0 libxcb-keysyms1 libxcb-randr0 libxcb-render-util0 \
            libxcb-shape0 libxcb-xkb1 libxkbcommon-x11-0

      - run: python packaging/build.py

      - name: Install and try it on Linux
        if: runner.os == 'Linux'
        run: |
          tar -xzf dist/*.tar.gz -C "$RUNNER_TEMP"
          "$RUNNER_TEMP/acw-desk/install.sh"
          desktop-file-validate ~/.local/share/applications/acw-desk.desktop
          xvfb-run -a python packaging/bundle/smoke.py ~/.local/bin/acw-desk

      - name: Install and try it on macOS
        if: runner.os == 'macOS'
        run: |
          hdiutil attach dist/*.dmg -nobrowse -mountpoint "$RUNNER_TEMP/disk"
          ditto "$RUNNER_TEMP/disk/ACW Desk.app" "$RUNNER_TEMP/ACW Desk.app"
          codesign --verify --deep "$RUNNER_TEMP/ACW Desk.app"
          python packaging/bundle/smoke.py "$RUNNER_TEMP/ACW Desk.app/Contents/MacOS/acw-desk"

      - name: Install and try it on Windows
        if: runner.os == 'Windows'
        shell: pwsh
        run: |
          $folder = "$env:RUNNER_TEMP\installed"
          Start-Process (Get-Item dist\*-setup.exe).FullName -ArgumentList "/VERYSILENT", "/DIR=$folder" -Wait
          Get-Item HKCU:\Software\Classes\.acw, HKCU:\Software\Classes\.acwgame
          python packaging/bundle/smoke.py "$folder\acw-desk.exe"

      - uses: actions/upload-artifact@v4
        with:
          name: acw-desk-${{ matrix.os }}
          path: dist/*
          if-no-files-found: error

  release:
    if: github.ref_type == 'tag'
    needs: build
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          path: dist
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" dist/* --draft --repo "$GITHUB_REPOSITORY" --title "ACW Desk $GITHUB_REF_NAME"
        env:
          GH_TOKEN: ${{ github.token }}
